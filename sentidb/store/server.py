"""A PostgreSQL server of the user's own, started on demand and left running."""

import hashlib
import os
import shutil
import signal
import stat
import subprocess
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import psycopg

from sentidb import downloads, folders
from sentidb.errors import DatabaseError, SentidbError

if TYPE_CHECKING:
    from filelock import BaseFileLock
    from psutil import Process

OWNER = "sentidb"
READER = "sentidb_reader"
DATABASE = "postgres"
LOOPBACK = "127.0.0.1"
MAX_SOCKET_FOLDER_BYTES = 85
START_SECONDS = 600  # replaying a long log after a crash takes a while
ORPHAN_SECONDS = 60
SETTINGS = {
    "shared_buffers": "512MB",
    "work_mem": "64MB",
    "maintenance_work_mem": "256MB",
    "random_page_cost": "1.1",
    "jit": "off",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",  # statements hold review text
    "search_path": "public, sentidb",
}


class EmbeddedServer:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.data = home / "postgres"
        self.log = home / "postgres.log"
        self._tcp_port_file = home / "tcp-port"
        self._name = hashlib.sha256(os.fsencode(home)).hexdigest()[:16]

    @property
    def socket_folder(self) -> Path:
        inside = self.home / "socket"
        fits = len(os.fsencode(inside)) <= MAX_SOCKET_FOLDER_BYTES and not set(str(inside)) & set(',"')
        if fits and not folders.is_root():
            return inside
        return Path("/tmp") / f"sentidb-{os.geteuid()}-{self._name}"

    @property
    def tcp_port(self) -> int | None:
        return int(self._tcp_port_file.read_text()) if self._tcp_port_file.exists() else None

    @property
    def port(self) -> int:
        """Part of the socket's name. It differs between homes, so that each can open TCP on its own."""
        return self.tcp_port or 20_000 + int(self._name, 16) % 10_000

    def url(self, user: str = OWNER) -> str:
        return f"postgresql://{user}@/{DATABASE}?host={quote(str(self.socket_folder))}&port={self.port}"

    def start(self) -> None:
        """Return once the server accepts connections."""
        if self._answers():
            return
        with self._lock():
            if not self.data.exists():
                self._create()
            began = time.monotonic()
            child = None
            while not self._answers():
                waited = time.monotonic() - began
                if waited > START_SECONDS:
                    raise self._failure()
                if child is not None and child.poll() is not None:
                    # The children of a killed server take a moment to notice, and hold its memory until then.
                    if "still in use" not in self._log_tail() or waited > ORPHAN_SECONDS:
                        raise self._failure()
                    child = None
                    time.sleep(0.2)
                if child is None and self.process() is None:
                    child = self._launch()
                time.sleep(0.02)

    def stop(self) -> bool:
        """Shut down cleanly. False if it was not running."""
        with self._lock():
            process = self.process()
            if process is None:
                return False
            process.send_signal(signal.SIGINT)
            while self.process() is not None:
                time.sleep(0.02)
            shutil.rmtree(self.socket_folder, ignore_errors=True)
            return True

    def listen_on_tcp(self, port: int | None) -> None:
        """Open a loopback port for the read-only role, or close it (None). This restarts the server."""
        if port == self.tcp_port:
            return
        self.stop()
        self._tcp_port_file.unlink(missing_ok=True)
        if port is not None:
            self._tcp_port_file.write_text(str(port))
        try:
            self.start()
        except DatabaseError:
            self._tcp_port_file.unlink(missing_ok=True)
            raise

    def process(self) -> "Process | None":
        """The running server. After a crash, the pid file may name nothing, or some other program."""
        import psutil

        try:
            process = psutil.Process(int((self.data / "postmaster.pid").read_text().split()[0]))
            return process if f"cluster_name={self._name}" in process.cmdline() else None
        except (OSError, ValueError, IndexError, psutil.Error):
            return None

    def _answers(self) -> bool:
        if not self._own_socket_folder():
            return False
        return psycopg.pq.PGconn.ping(self.url().encode()) == psycopg.pq.Ping.OK

    def _own_socket_folder(self) -> bool:
        """Whether it exists. One that somebody else made, to pose as our server, is refused."""
        try:
            found = self.socket_folder.lstat()
        except FileNotFoundError:
            return False
        owners = {os.geteuid(), _account().get("user")}
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in owners or found.st_mode & 0o077:
            raise SentidbError(f"{self.socket_folder} is not a private folder of yours. Have it removed.")
        return True

    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.home / "server.lock")

    def _create(self) -> None:
        programs = downloads.postgres_programs()
        staging = self.home / "postgres.partial"
        shutil.rmtree(staging, ignore_errors=True)
        _make_private_folder(staging)
        # The builtin locale does not change with the operating system, but came only with version 17.
        usage = subprocess.run([programs / "initdb", "--help"], capture_output=True, text=True).stdout
        builtin = ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"] if "--builtin" in usage else []
        options = ["--username", OWNER, "--encoding=UTF8", "--locale=C", "--auth=reject", *builtin]
        if self._spawn(programs / "initdb", staging, options).wait():
            raise self._failure()
        staging.rename(self.data)

    def _launch(self) -> "subprocess.Popen[bytes]":
        programs = downloads.postgres_programs()
        if not self._own_socket_folder():
            _make_private_folder(self.socket_folder)
        for stale in [self.data / "postmaster.pid", *self.socket_folder.iterdir()]:
            stale.unlink(missing_ok=True)
        self._write_access_rules()
        settings = SETTINGS | {
            "cluster_name": self._name,
            "listen_addresses": LOOPBACK if self.tcp_port else "",
            "port": str(self.port),
            "unix_socket_directories": f'"{self.socket_folder}"',
        }
        options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]
        return self._spawn(programs / "postgres", self.data, options)

    def _write_access_rules(self) -> None:
        import pwd

        user = pwd.getpwuid(os.geteuid()).pw_name
        rules = {
            "pg_ident.conf": "".join(f'owner "{user}" {role}\n' for role in (OWNER, READER, "all")),
            "pg_hba.conf": f"local all all peer map=owner\nhost {DATABASE} {READER} {LOOPBACK}/32 scram-sha-256\n",
        }
        for name, text in rules.items():
            (self.data / name).write_text(text)

    def _spawn(self, program: Path, data: Path, options: list[str]) -> "subprocess.Popen[bytes]":
        account = _account()
        log = os.open(self.log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        # The unprivileged account cannot reach a private home by its path, only through an open descriptor.
        folder = os.open(data, os.O_RDONLY)
        try:
            return subprocess.Popen(
                [program, "-D", f"/proc/self/fd/{folder}" if account else data, *options],
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[folder],
                start_new_session=True,
                **account,
            )
        finally:
            os.close(log)
            os.close(folder)

    def _log_tail(self) -> str:
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-4:])

    def _failure(self) -> DatabaseError:
        return DatabaseError(f"PostgreSQL did not start. The end of {self.log}:\n{self._log_tail()}")


def _account() -> dict[str, Any]:
    """Whom to run the server as, for `Popen`: PostgreSQL refuses root."""
    if not folders.is_root():
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700)
    if account := _account():
        os.chown(folder, account["user"], account["group"], follow_symlinks=False)
