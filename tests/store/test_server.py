"""The embedded server, through the real command."""

import http.server
import os
import socket
import stat
import threading

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

import sentidb
from sentidb import downloads
from sentidb.store import listening, reader
from sentidb.store.server import EmbeddedServer
from tests import samples
from tests.conftest import Command
from tests.faults import crash

pytestmark = pytest.mark.own_server


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "a home, with 'spaces' & $igns" / ("long" * 30)
    yield home
    EmbeddedServer(home).stop()


def test_life_cycle(home):
    cli = Command(home)
    assert cli.json("status")["running"] is False
    started = [cli.start("sql", "select 1 as one", "--csv") for _ in range(2)]
    assert [process.communicate()[0].split() for process in started] == [["one", "1"]] * 2
    assert cli.json("status")["running"] is True

    with psycopg.connect(cli("url").stdout.strip()) as connection:
        for name, value in {"fsync": "on", "synchronous_commit": "on", "listen_addresses": ""}.items():
            assert connection.execute(f"show {name}").fetchone() == (value,)
        assert connection.execute("select count(*) from word_stats").fetchone() == (0,)
    server = EmbeddedServer(home)
    assert stat.S_IMODE(server.listener.folder.stat().st_mode) == stat.S_IMODE(home.stat().st_mode) == 0o700
    assert "42" in cli("sql", input="select 6 * 7 from corpora union select 42;").stdout  # psql

    cli("sql", "create table kept as select 1 as one; update sentidb_store.definitions set digest = 'older'")
    assert cli.json("stop") == {"stopped": True}
    assert cli.json("stop") == {"stopped": False}
    assert cli.json("sql", "table kept") == [{"one": 1}]
    assert not cli.json("upgrade")["upgraded"]


def test_a_stale_pid_file_that_names_another_program(home):
    home.mkdir(parents=True, mode=0o710)
    with sentidb.connect(home=home) as warehouse:
        warehouse.sql("create table kept as select 1 as one")
        crash(warehouse.database.server)
        pid_file = home / "postgres" / "postmaster.pid"
        pid_file.write_text(f"{os.getpid()}\n" + pid_file.read_text().partition("\n")[2])
        assert warehouse.stop() is False
        assert warehouse.sql("table kept") == [{"one": 1}]
    assert stat.S_IMODE(home.stat().st_mode) == 0o710


def test_a_socket_folder_that_others_can_write_to_is_refused(home):
    server = EmbeddedServer(home)
    server.listener.folder.mkdir()
    server.listener.folder.chmod(0o777)
    assert "not a private folder" in Command(home).fails("sql", "select 1")
    server.listener.folder.rmdir()


def test_the_read_only_role_and_tcp(home):
    with sentidb.connect(home=home) as warehouse:
        warehouse.ingest(samples.reviews(60), "c")
        warehouse.lexicon.recompute("c")
        assert not psutil.Process(warehouse.status()["pid"]).net_connections("inet")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
            with pytest.raises(sentidb.DatabaseError, match="did not start"):
                warehouse.url(read_only=True, port=port)
        url = warehouse.url(read_only=True, port=port)
        assert f"@127.0.0.1:{port}/" in url
        assert warehouse.url(read_only=True) == url

        with psycopg.connect(url, autocommit=True) as tool:
            for view in warehouse.sql("select viewname from pg_views where schemaname = 'sentidb'"):
                tool.execute(f"select * from {view['viewname']}").fetchall()
            tool.execute("set default_transaction_read_only = off")
            for statement in [
                "select * from sentidb_store.reviews",
                "select sentidb_store.record_change(1, '{}', 1)",
                "create table public.mine ()",
                "create table sentidb.mine ()",
                "create temporary table mine ()",
                "select pg_advisory_lock(1, 2)",
                "select pg_try_advisory_xact_lock_shared(1)",
                "select lo_create(0)",
                "select lo_from_bytea(0, 'x')",
                "select pg_logical_emit_message(false, 'a', 'b')",
            ]:
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    tool.execute(statement)
        for wrong in ({"password": "guess"}, {"user": "sentidb"}):
            with pytest.raises(psycopg.OperationalError):
                psycopg.connect(url, **wrong)
        assert Command(home, url).json("sql", "select count(*) from reviews") == [{"count": 60}]

        assert "127.0.0.1" not in warehouse.url(read_only=True, tcp=False)
        assert not psutil.Process(warehouse.status()["pid"]).net_connections("inet")


def test_the_way_of_windows_is_loopback_with_a_password(home, monkeypatch):
    monkeypatch.setattr(listening, "HAS_PEER_AUTHENTICATION", False)
    with sentidb.connect(home=home) as warehouse:
        warehouse.ingest(samples.reviews(10), "c")
        server = warehouse.database.server
        (listener,) = [each for each in server.process().net_connections("all") if each.status == "LISTEN"]
        assert listener.laddr.ip == "127.0.0.1"
        assert not server.process().net_connections("unix")
        assert stat.S_IMODE((home / "owner.password").stat().st_mode) == 0o600
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(warehouse.url(), password="guess")
        with psycopg.connect(warehouse.url(read_only=True)) as tool:
            assert tool.execute("select count(*) from reviews").fetchone() == (10,)
        crash(server)
        assert warehouse.check()["ok"]
        assert warehouse.stop()
    with socket.create_server(tuple(listener.laddr)) as another_program:
        assert "10" in Command(home)("sql", input="select count(*) from reviews").stdout
        another_program.setblocking(False)
        with pytest.raises(BlockingIOError):
            another_program.accept()


def test_a_home_of_another_major_version_is_opened(home, monkeypatch):
    newer = downloads.postgres_programs()
    monkeypatch.delenv("SENTIDB_POSTGRES_BIN", raising=False)
    monkeypatch.setattr(downloads, "POSTGRES_MAJOR", 17)
    with sentidb.connect(home=home) as warehouse:
        warehouse.sql("create table kept as select 1 as one")
        warehouse.stop()
    cli = Command(home)
    for programs in ("", str(newer)):
        cli.environment["SENTIDB_POSTGRES_BIN"] = programs
        assert cli.json("backup", home / "all.zip", "--overwrite")["left_out"] == ["table public.kept"]
        assert cli.json("status")["postgresql"].startswith("17.")
        cli("stop")


def test_hosted_servers_get_the_reader_as_they_need_it(warehouse, monkeypatch):
    """Neon refuses a hashed password, and Supabase's pooler needs the project after the role."""
    secrets = []

    def like_neon(connection, role, secret):
        if secret.startswith("SCRAM"):
            raise psycopg.errors.InternalError_("Neon only supports being given plaintext passwords")
        secrets.append(secret)

    monkeypatch.setattr(reader, "_grant", like_neon)
    assert [conninfo_to_dict(warehouse.url(read_only=True))["password"]] == secrets
    assert reader.pooler_suffix("postgres.abcdef", "postgres") == ".abcdef"
    assert reader.pooler_suffix("first.last", "first.last") == ""


def test_a_failed_download_says_what_to_do_offline(home, tmp_path):
    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403)

        do_HEAD = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        cli = Command(home)
        cli.environment |= {
            "SENTIDB_CACHE": str(tmp_path / "cache"),
            "SENTIDB_CONDA_CHANNEL": f"http://127.0.0.1:{mirror.server_port}/channel",
            "SENTIDB_POSTGRES_BIN": "",
        }
        assert "offline, set SENTIDB_POSTGRES_BIN" in cli.fails("sql", "select 1")
        mirror.shutdown()
