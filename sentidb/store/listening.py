"""How the embedded server is reached: by a Unix socket or, on Windows, over loopback with a generated password."""

import hashlib
import os
import secrets
import shutil
import socket
import stat
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sentidb import folders
from sentidb.errors import SentidbError

OWNER = "sentidb"
READER = "sentidb_reader"
DATABASE = "postgres"
LOOPBACK = "127.0.0.1"
MAX_SOCKET_FOLDER_BYTES = 85
HAS_PEER_AUTHENTICATION = sys.platform != "win32"

_READER_RULE = f"host {DATABASE} {READER} {LOOPBACK}/32 scram-sha-256\n"


class Listener(ABC):
    def __init__(self, home: Path) -> None:
        self.home = home
        self.name = hashlib.sha256(os.fsencode(home)).hexdigest()[:16]
        self._tcp_port_file = home / "tcp-port"

    @property
    def tcp_port(self) -> int | None:
        """The port that the user has opened."""
        return _port_in(self._tcp_port_file)

    @tcp_port.setter
    def tcp_port(self, port: int | None) -> None:
        self._tcp_port_file.unlink(missing_ok=True)
        if port is not None:
            self._tcp_port_file.write_text(str(port))

    @property
    def port(self) -> int:
        """Also part of a socket's name. It differs between homes, so that each can open TCP on its own."""
        return self.tcp_port or 20_000 + int(self.name, 16) % 10_000

    def tcp_url(self, role: str, password: str) -> str:
        return f"postgresql://{role}:{password}@{LOOPBACK}:{self.port}/{DATABASE}"

    @abstractmethod
    def url(self) -> str:
        """The owner's."""

    @abstractmethod
    def reader_url(self, password: str) -> str: ...

    @abstractmethod
    def prepare(self, data: Path) -> dict[str, str]:
        """Make ready for a start, write the access rules, and give the server's settings."""


class UnixSocket(Listener):
    """The system vouches for who connects, so there is no password."""

    @property
    def folder(self) -> Path:
        inside = self.home / "socket"
        fits = len(os.fsencode(inside)) <= MAX_SOCKET_FOLDER_BYTES and not set(str(inside)) & set(',"')
        if fits and not folders.is_root():
            return inside
        return Path("/tmp") / f"sentidb-{os.geteuid()}-{self.name}"

    def url(self, role: str = OWNER) -> str:
        return f"postgresql://{role}@/{DATABASE}?host={quote(str(self.folder))}&port={self.port}"

    def reader_url(self, password: str) -> str:
        return self.tcp_url(READER, password) if self.tcp_port else self.url(READER)

    def has_own_folder(self) -> bool:
        """Whether it exists. One that somebody else made, to pose as our server, is refused."""
        try:
            found = self.folder.lstat()
        except FileNotFoundError:
            return False
        owners = {os.geteuid(), server_account().get("user")}
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in owners or found.st_mode & 0o077:
            raise SentidbError(f"{self.folder} is not a private folder of yours. Have it removed.")
        return True

    def prepare(self, data: Path) -> dict[str, str]:
        import pwd

        if not self.has_own_folder():
            make_private_folder(self.folder)
        for stale in self.folder.iterdir():
            stale.unlink(missing_ok=True)
        user = pwd.getpwuid(os.geteuid()).pw_name
        (data / "pg_ident.conf").write_text("".join(f'owner "{user}" {role}\n' for role in (OWNER, READER, "all")))
        (data / "pg_hba.conf").write_text(f"local all all peer map=owner\n{_READER_RULE}")
        return {
            "listen_addresses": LOOPBACK if self.tcp_port else "",
            "port": str(self.port),
            "unix_socket_directories": f'"{self.folder}"',
        }

    def remove_folder(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


class Loopback(Listener):
    @property
    def password_file(self) -> Path:
        return self.home / "owner.password"

    @property
    def port(self) -> int:
        return self.tcp_port or _port_in(self._spare_port_file) or super().port

    def url(self) -> str:
        return self.tcp_url(OWNER, kept_password(self.password_file))

    def reader_url(self, password: str) -> str:
        return self.tcp_url(READER, password)

    def prepare(self, data: Path) -> dict[str, str]:
        if not self.tcp_port:
            try:
                socket.create_server((LOOPBACK, self.port)).close()
            except OSError:  # another program has it, or Windows has reserved it
                with socket.create_server((LOOPBACK, 0)) as free:
                    self._spare_port_file.write_text(str(free.getsockname()[1]))
        (data / "pg_hba.conf").write_text(f"host all {OWNER} {LOOPBACK}/32 scram-sha-256\n{_READER_RULE}")
        return {"listen_addresses": LOOPBACK, "port": str(self.port), "unix_socket_directories": ""}

    @property
    def _spare_port_file(self) -> Path:
        return self.home / "spare-port"


def listener_of(home: Path) -> Listener:
    """A home that has a password goes on using it."""
    loopback = Loopback(home)
    return UnixSocket(home) if HAS_PEER_AUTHENTICATION and not loopback.password_file.exists() else loopback


def kept_password(path: Path) -> str:
    """Generated once, and readable by its owner alone."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(24))
    return path.read_text()


def server_account() -> dict[str, Any]:
    """Whom to run the server as, for `Popen`: PostgreSQL refuses root."""
    if not folders.is_root():
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def make_private_folder(folder: Path) -> None:
    # On Windows this mode can shut out the server, which gives up an administrator's rights. It inherits the home's.
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    if account := server_account():
        os.chown(folder, account["user"], account["group"], follow_symlinks=False)


def _port_in(path: Path) -> int | None:
    return int(path.read_text()) if path.exists() else None
