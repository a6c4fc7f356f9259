"""Measuring one run of `sentidb ingest`."""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

import sentidb


@dataclass
class Ingest:
    seconds: float  # of the whole command, start-up and index included
    peak_bytes: int  # resident memory of the command and its workers together
    reviews: int
    tokens: int
    stored_bytes: int
    index_bytes: int


@contextmanager
def new_warehouse(bench):
    with tempfile.TemporaryDirectory(dir=bench.scratch) as home:
        warehouse = sentidb.connect(home=home)
        try:
            yield warehouse
        finally:
            warehouse.stop()


def measure_ingest(bench, warehouse, paths, corpus):
    """Load into an empty warehouse whose server is running."""
    assert not warehouse.sql("table corpora")
    began, peak = time.time(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = bench.start("ingest", *paths, "--corpus", corpus, warehouse=warehouse, **quiet)
    command = psutil.Process(process.pid)
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(lambda: (process.wait(), time.time())[1])
        while not wait([ended], 0.25).done:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [command, *command.children(recursive=True)]))
    seconds = ended.result() - began
    assert process.returncode == 0
    (row,) = warehouse.sql(
        """
        select reviews, tokens, (
            select sum(pg_total_relation_size(oid))::bigint from pg_class
            where relnamespace = 'sentidb_store'::regnamespace and relkind = 'r'
        ) as bytes
        from corpora
        """
    )
    index = sum(file.stat().st_size for file in (warehouse.home / "indexes").glob("*/*"))
    return Ingest(seconds, peak, row["reviews"], row["tokens"], row["bytes"], index)


def megabytes(count):
    return f"{count / 1e6:,.0f} MB"
