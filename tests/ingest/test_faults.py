"""After any fault, running the load again ends as a clean load does."""

import multiprocessing
import random
import subprocess
import sys
import time

import psutil
import pytest

import sentidb
from sentidb.ingest import pool
from tests import samples
from tests.conftest import Command
from tests.faults import SmallDisk, crash, wait_until

KILLS = 50

pytestmark = pytest.mark.own_server


@pytest.fixture(scope="module")
def large(tmp_path_factory, new_warehouse):
    """A file that takes several batches and worker processes, and what it loads as."""
    path = samples.write_jsonl(tmp_path_factory.mktemp("large") / "large.jsonl", samples.reviews(5000))
    with new_warehouse() as warehouse:
        warehouse.ingest(path, "c", index=False)
        return path, samples.contents(warehouse, "c")


def assert_rerun_completes(warehouse, corpus, path, expected):
    summary = warehouse.ingest(path, corpus)
    assert summary["added"] + summary["already_present"] == len(expected["reviews"])
    assert samples.contents(warehouse, corpus) == expected
    assert warehouse.check(corpus)["ok"]
    return summary


def stored(warehouse):
    return warehouse.sql("select count(*) from reviews")[0]["count"]


def load_until_killed(url, home, path, corpus):
    try:
        sentidb.connect(url, home=home).ingest(path, corpus)
    except sentidb.DatabaseError:
        sys.exit(1)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_kills_at_random_moments(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "BATCH_CHARACTERS", range(1, 1500))
    path = samples.write_jsonl(tmp_path / "reviews.jsonl", samples.reviews(80))
    rng = random.Random(5)
    warehouse = sentidb.connect(home=tmp_path / "home")
    try:
        warehouse.ingest(path, "clean")
        expected = samples.contents(warehouse, "clean")
        began = time.monotonic()
        warehouse.ingest(path, "paced")
        seconds = time.monotonic() - began
        cut_short = 0
        for kill in range(KILLS):
            warehouse.close()
            # A fork has the models loaded, so the moment falls in the load and not in the start-up.
            arguments = (warehouse.database.url, warehouse.home, path, str(kill))
            loader = multiprocessing.get_context("fork").Process(target=load_until_killed, args=arguments)
            loader.start()
            time.sleep(rng.uniform(0, 1.3 * seconds))
            if kill % 3:
                loader.kill()
            if kill % 3 != 1:
                crash(warehouse.database.server)
            loader.join()
            summary = assert_rerun_completes(warehouse, str(kill), path, expected)
            cut_short += bool(summary["added"] and summary["already_present"])
            warehouse.delete(str(kill), everything=True)
        assert cut_short
    finally:
        warehouse.stop()


@pytest.mark.parametrize("victim", ["command", "worker"])
def test_killing_a_load_that_has_workers(warehouse, cli, large, victim):
    path, expected = large
    cli.environment["SENTIDB_WORKERS"] = "2"
    process = cli.start("ingest", path, "--corpus", "c")
    wait_until(lambda: stored(warehouse))
    children = psutil.Process(process.pid).children()
    (process if victim == "command" else max(children, key=lambda child: child.memory_info().rss)).kill()
    assert "Traceback" not in process.communicate()[1]
    wait_until(lambda: all(not child.is_running() or child.status() == psutil.STATUS_ZOMBIE for child in children))
    assert_rerun_completes(warehouse, "c", path, expected)


def test_two_loads_at_once(warehouse, cli, large, tmp_path):
    path, expected = large
    overlap = samples.write_jsonl(tmp_path / "overlap.jsonl", samples.reviews(1500)[::-1])
    for process in [cli.start("ingest", file, "--corpus", "c") for file in (path, overlap)]:
        assert process.wait() == 0, process.stderr.read()
    assert assert_rerun_completes(warehouse, "c", path, expected)["added"] == 0


def test_a_full_disk(large, tmp_path):
    path, expected = large
    disk = SmallDisk(tmp_path / "disk")
    try:
        with sentidb.connect(home=disk.folder) as warehouse:
            assert stored(warehouse) == 0
            with disk.full(spare_bytes=3 * 2**20):
                assert "Error: " in Command(disk.folder).fails("ingest", path, "--corpus", "c")
            assert assert_rerun_completes(warehouse, "c", path, expected)["added"]
    finally:
        disk.remove()


def test_a_dask_cluster_that_loses_a_worker(warehouse, cli, large, tmp_path):
    import distributed

    path, expected = large
    local = ["--host", "127.0.0.1", "--no-dashboard"]
    options = {"dashboard_address": None, "n_workers": 0, "host": "127.0.0.1", "scheduler_port": 0}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        line = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, *local]
        line += ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [subprocess.Popen(line, env=cli.environment, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            process = cli.start("ingest", path, "--corpus", "c", "--scheduler", cluster.scheduler_address)
            wait_until(lambda: all(client.processing().values()) and stored(warehouse))
            workers[0].kill()
            output, errors = process.communicate(timeout=300)
            assert "5,000 added" in output, errors
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert assert_rerun_completes(warehouse, "c", path, expected)["added"] == 0
