"""A sentiment database. Start with `sentidb.connect()`."""

from typing import TYPE_CHECKING

from sentidb.errors import DatabaseError, NotFoundError, SentidbError
from sentidb.version import __version__

if TYPE_CHECKING:
    from pathlib import Path

    from sentidb.api.slices import Slice
    from sentidb.api.warehouse import Warehouse

__all__ = ["DatabaseError", "NotFoundError", "SentidbError", "Slice", "Warehouse", "__version__", "connect"]


def connect(url: str | None = None, *, home: "str | Path | None" = None) -> "Warehouse":
    """Open the database at `url`, else at SENTIDB_URL, else the embedded one in `home` or SENTIDB_HOME."""
    from sentidb.api.warehouse import Warehouse

    return Warehouse(url, home=home)


def __getattr__(name: str) -> type:
    # Worker processes import this package too, and need none of the API.
    if name == "Warehouse":
        from sentidb.api.warehouse import Warehouse

        return Warehouse
    if name == "Slice":
        from sentidb.api.slices import Slice

        return Slice
    raise AttributeError(name)
