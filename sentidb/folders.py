"""Where sentidb keeps things on disk."""

import os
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
