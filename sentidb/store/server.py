"""A PostgreSQL server of the user's own, started on demand and left running."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg

from sentidb import downloads
from sentidb.errors import DatabaseError
from sentidb.store.listening import (
    OWNER,
    Listener,
    Loopback,
    UnixSocket,
    kept_password,
    listener_of,
    make_private_folder,
    server_account,
)

if TYPE_CHECKING:
    from filelock import BaseFileLock
    from psutil import Process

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
    "search_path": "public,sentidb",
}


class EmbeddedServer:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.data = home / "postgres"
        self.log = home / "postgres.log"

    @cached_property
    def listener(self) -> Listener:
        return listener_of(self.home)

    def url(self) -> str:
        return self.listener.url()

    def programs(self) -> Path:
        """Of the major version that made the home, since no other can read it."""
        version = self.data / "PG_VERSION"
        return downloads.postgres_programs(int(version.read_text()) if version.exists() else None)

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
                if child is not None and child.poll() is not None and self.process() is None:
                    # The children of a killed server take a moment to notice, and hold its memory until then.
                    if "still in use" not in self._log_tail() or waited > ORPHAN_SECONDS:
                        raise self._failure()
                    child = None
                    time.sleep(0.2)
                if child is None and self.process() is None:
                    child = self._launch()
                time.sleep(0.02)
            if child is not None:  # collected, should it end before this process does
                threading.Thread(target=child.wait, daemon=True).start()

    def stop(self) -> bool:
        """Shut down cleanly. False if it was not running."""
        with self._lock():
            process = self.process()
            if process is None:
                return False
            if isinstance(self.listener, Loopback):  # Windows has no signals
                self._spawn("pg_ctl", self.data, lambda data: ["stop", "-D", data, "--mode=fast", "--no-wait"]).wait()
            else:
                process.send_signal(signal.SIGINT)
            while self.process() is not None:
                time.sleep(0.02)
            if isinstance(self.listener, UnixSocket):
                self.listener.remove_folder()
            return True

    def listen_on_tcp(self, port: int | None) -> None:
        """Open a loopback port for the read-only role, or close it (None). This restarts the server."""
        if port == self.listener.tcp_port:
            return
        self.stop()
        self.listener.tcp_port = port
        try:
            self.start()
        except DatabaseError:
            self.listener.tcp_port = None
            raise

    def process(self) -> "Process | None":
        """The running server. After a crash, the pid file may name nothing, or some other program."""
        import psutil

        try:
            process = psutil.Process(int(self._pid_file()[0]))
            return process if f"cluster_name={self.listener.name}" in process.cmdline() else None
        except (ValueError, IndexError, psutil.Error):
            return None

    def _pid_file(self) -> list[str]:
        """The process's id first, and its state last."""
        try:
            return (self.data / "postmaster.pid").read_text(errors="replace").split()
        except OSError:
            return []

    def _answers(self) -> bool:
        if isinstance(self.listener, UnixSocket):
            is_ours = self.listener.has_own_folder()
        else:  # any program may have taken the port, and must not be given the password
            is_ours = self._pid_file()[-1:] == ["ready"] and self.process() is not None
        return is_ours and psycopg.pq.PGconn.ping(self.url().encode()) == psycopg.pq.Ping.OK

    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.home / "server.lock")

    def _create(self) -> None:
        initdb = self.programs() / "initdb"
        staging = self.home / "postgres.partial"
        shutil.rmtree(staging, ignore_errors=True)
        make_private_folder(staging)
        # The builtin locale does not change with the operating system, but came only with version 17.
        usage = subprocess.run([initdb, "--help"], capture_output=True, env=self._environment()).stdout
        builtin = ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"] if b"--builtin" in usage else []
        options = ["--username", OWNER, "--encoding=UTF8", "--locale=C", "--auth=reject", *builtin]
        password = staging / "password"
        if isinstance(self.listener, Loopback):
            password.write_text(kept_password(self.listener.password_file))
            password.chmod(0o644)  # the server's account reads it, in a private folder

        def arguments(folder: str) -> list[str]:
            return ["-D", f"{folder}/data", *options, *([f"--pwfile={folder}/password"] if password.exists() else [])]

        if self._spawn("initdb", staging, arguments).wait():
            raise self._failure()
        (staging / "data").rename(self.data)
        shutil.rmtree(staging)

    def _launch(self) -> "subprocess.Popen[bytes]":
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        settings = SETTINGS | {"cluster_name": self.listener.name} | self.listener.prepare(self.data)
        options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]
        if isinstance(self.listener, UnixSocket):
            return self._spawn("postgres", self.data, lambda data: ["-D", data, *options])
        # On Windows, only through pg_ctl may an administrator start the server. No setting has a space or a quote.
        waiting = ["--silent", f"--timeout={START_SECONDS}"]
        return self._spawn("pg_ctl", self.data, lambda data: ["start", "-D", data, *waiting, "-o", " ".join(options)])

    def _spawn(self, program: str, folder: Path, arguments: Callable[[str], list[str]]) -> "subprocess.Popen[bytes]":
        """Start a program that outlives this one. `arguments` is given the path by which it can reach `folder`."""
        with ExitStack() as opened:
            log = os.open(self.log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            opened.callback(os.close, log)
            path = str(folder)
            options: dict[str, Any] = server_account()
            if options:
                # The unprivileged account cannot reach a private home by its path, only through an open descriptor.
                descriptor = os.open(folder, os.O_RDONLY)
                opened.callback(os.close, descriptor)
                path, options["pass_fds"] = f"/proc/self/fd/{descriptor}", [descriptor]
            if sys.platform == "win32":
                options["creationflags"] = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
            return subprocess.Popen(
                [self.programs() / program, *arguments(path)],
                cwd=self.home.anchor,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )

    def _environment(self) -> dict[str, str]:
        """Nothing of the user's, which may hold secrets or PostgreSQL's own variables, but what Windows needs."""
        system = {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "TEMP") if name in os.environ}
        return system | {"PATH": f"{self.programs()}{os.pathsep}{os.defpath}", "LC_ALL": "C", "TZ": "UTC"}

    def _log_tail(self) -> str:
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-4:])

    def _failure(self) -> DatabaseError:
        return DatabaseError(f"PostgreSQL did not start. The end of {self.log}:\n{self._log_tail()}")
