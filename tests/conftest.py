"""A real PostgreSQL for every test: a fresh clone of a migrated template.

The server is the embedded one, or the one that SENTIDB_TEST_URL names (its role must be able to create databases).
"""

import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import make_conninfo

import sentidb
from sentidb.store.server import EmbeddedServer

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "sentidb",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("sentidb")


@pytest.fixture(scope="session", autouse=True)
def _private_environment(tmp_path_factory):
    """No test may reach the developer's own database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SENTIDB_URL", raising=False)
        patch.setenv("SENTIDB_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    if url := os.environ.get("SENTIDB_TEST_URL"):
        yield url
        return
    server = EmbeddedServer(tmp_path_factory.mktemp("server"))
    server.start()
    yield server.url()
    server.stop()


@contextmanager
def new_database(server_url, template="template0"):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"create database {name} template {template} encoding 'UTF8'")
        yield make_conninfo(server_url, dbname=name)
        # `with (force)` fails for an ordinary role while autovacuum is at work there.
        admin.execute(
            "select pg_terminate_backend(pid) from pg_stat_activity where datname = %s and usename is not null", [name]
        )
        admin.execute(f"drop database {name}")


@pytest.fixture(scope="session")
def new_warehouse(server_url, tmp_path_factory):
    """A context manager that gives an empty warehouse. For module-scoped fixtures and property-based tests."""
    with new_database(server_url) as template_url:
        with sentidb.connect(template_url) as template:
            name = template.sql("select current_database() as name")[0]["name"]

        @contextmanager
        def make():
            with (
                new_database(server_url, name) as url,
                sentidb.connect(url, home=tmp_path_factory.mktemp("home")) as made,
            ):
                yield made

        yield make


@pytest.fixture
def warehouse(new_warehouse):
    with new_warehouse() as made:
        yield made


@pytest.fixture
def empty_url(server_url):
    """A database that sentidb has not touched."""
    with new_database(server_url) as url:
        yield url


class Command:
    """Runs the real `sentidb` command in a process of its own."""

    def __init__(self, home, url=None):
        self.environment = os.environ | {
            "SENTIDB_HOME": str(home),
            "SENTIDB_URL": url or "",
            "PYTHONPATH": str(ROOT),
        }

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.PIPE}
        line = [sys.executable, "-m", "sentidb", *map(str, arguments)]
        return subprocess.Popen(line, env=self.environment, encoding="utf-8", **(pipes | options))

    def __call__(self, *arguments, input="", check=True):
        process = self.start(*arguments)
        stdout, stderr = process.communicate(input, timeout=600)
        assert not check or process.returncode == 0, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def fails(self, *arguments, **options):
        """The message of a command that must fail cleanly."""
        result = self(*arguments, check=False, **options)
        assert result.returncode != 0
        assert "Traceback" not in result.stderr
        return result.stderr


@pytest.fixture(scope="session")
def command_on():
    """`command_on(warehouse)` is the command line on that warehouse."""
    return lambda warehouse: Command(warehouse.home, warehouse.database.url)


@pytest.fixture
def cli(warehouse, command_on):
    return command_on(warehouse)
