"""Files that are slow to make and quick to read, kept in the cache."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from sentidb import folders


def compiled(name: str, write: Callable[[Path], None]) -> Path:
    """The file that `write` makes. The name must change with whatever its content depends on."""
    target = folders.cache() / "compiled" / name
    if target.exists():
        return target

    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f"{name}.lock")):
            if not target.exists():
                partial = target.with_name(f"partial-{name}")
                write(partial)
                with partial.open("rb+") as written:
                    os.fsync(written.fileno())
                partial.replace(target)
    except OSError:  # a cache that is read-only or full only costs time
        target = Path(tempfile.mkdtemp(prefix="sentidb-")) / name
        atexit.register(shutil.rmtree, target.parent, ignore_errors=True)
        write(target)
    return target
