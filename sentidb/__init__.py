"""A sentiment database. Start with `sentidb.connect()`."""

import os
from typing import TYPE_CHECKING, Any

from sentidb.errors import DatabaseError, NotFoundError, SentidbError
from sentidb.version import __version__

if TYPE_CHECKING:
    from pathlib import Path

    from sentidb.api.warehouse import Warehouse
    from sentidb.questions.slices import Slice
    from sentidb.standalone.estimator import TextClassifier, load_model

__all__ = [
    "DatabaseError",
    "NotFoundError",
    "SentidbError",
    "Slice",
    "TextClassifier",
    "Warehouse",
    "__version__",
    "connect",
    "load_model",
]

# These libraries report to their makers unless told before they load. Every worker imports this package first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")


def connect(url: str | None = None, *, home: "str | Path | None" = None) -> "Warehouse":
    """Open the database at `url`, else at SENTIDB_URL, else the embedded one in `home` or SENTIDB_HOME."""
    from sentidb.api.warehouse import Warehouse

    return Warehouse(url, home=home)


def __getattr__(name: str) -> Any:
    # Worker processes import this package too, and need none of the API.
    if name == "Warehouse":
        from sentidb.api.warehouse import Warehouse

        return Warehouse
    if name == "Slice":
        from sentidb.questions.slices import Slice

        return Slice
    if name in ("TextClassifier", "load_model"):
        from sentidb.standalone import estimator

        return getattr(estimator, name)
    raise AttributeError(name)
