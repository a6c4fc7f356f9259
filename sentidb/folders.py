"""Where sentidb keeps things on disk, and how it writes a user's file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def home() -> Path:
    """The embedded server's data and the search indexes."""
    return Path(os.environ.get("SENTIDB_HOME") or platformdirs.user_data_dir("sentidb")).expanduser().resolve()


def cache() -> Path:
    """Downloads, shared by all of a user's homes."""
    # Root runs PostgreSQL as another account, which cannot reach into /root.
    default = "/var/cache/sentidb" if is_root() else platformdirs.user_cache_dir("sentidb")
    return Path(os.environ.get("SENTIDB_CACHE") or default).expanduser().resolve()


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a file to write, which then takes the place of `path`, so that nobody ever sees half of it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sentidb-") as folder:
        partial = Path(folder) / "partial"
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(path)
