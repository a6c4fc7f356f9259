"""Ways to hurt the processes and folders that a test made."""

import os
import resource
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

from sentidb.store.server import EmbeddedServer


def crash(server):
    """Kill an embedded server outright, and leave its pid file."""
    server.process().kill()
    while server.process():
        time.sleep(0.01)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class SmallDisk:
    """A real, small file system where we may mount one. Elsewhere, a limit on the size of the server's files."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder]
        self.mounted = os.geteuid() == 0 and subprocess.run(mount, capture_output=True).returncode == 0

    def remove(self):
        EmbeddedServer(self.folder).stop()
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    @contextmanager
    def full(self, spare_bytes):
        server = EmbeddedServer(self.folder)
        ballast = self.folder / "ballast"
        if self.mounted:
            with ballast.open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, psutil.disk_usage(str(self.folder)).free - spare_bytes)
        else:
            server.process().rlimit(resource.RLIMIT_FSIZE, (spare_bytes, spare_bytes))
        yield
        ballast.unlink(missing_ok=True)
        with suppress(psutil.Error):
            server.stop()
