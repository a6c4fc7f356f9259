"""PostgreSQL and the spaCy models, fetched once from conda-forge into a per-user cache."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Coroutine
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentidb import folders
from sentidb.errors import SentidbError

if TYPE_CHECKING:
    import rattler

RETRIES = 3
CHANNEL = "conda-forge"
POSTGRES_MAJOR = 18
MODEL_VERSION = "3.8.0"


def postgres_programs(major: int | None = None) -> Path:
    """The folder that holds `postgres`, `initdb` and `psql`: of this major version, if one is given."""
    local = _local_folder("SENTIDB_POSTGRES_BIN", holding="postgres.exe" if sys.platform == "win32" else "postgres")
    if local and major in (None, _major_version(local)):
        return local
    offline = (
        f"set SENTIDB_POSTGRES_BIN to the bin folder of a PostgreSQL {major or '15 or later'}, "
        "or SENTIDB_URL to a running database"
    )
    major = major or POSTGRES_MAJOR
    prefix = _fetch(f"postgresql-{major}", f"postgresql {major}.*", True, offline)
    return prefix / ("Library/bin" if sys.platform == "win32" else "bin")


@cache
def _major_version(programs: Path) -> int | None:
    said = subprocess.run([programs / "postgres", "--version"], capture_output=True).stdout
    return int(number[0]) if (number := re.search(rb"\d+", said)) else None


def spacy_model(language: str, name: str) -> Path:
    """The folder of a language's spaCy model."""
    variable = f"SENTIDB_MODEL_{language.upper()}"
    if local := _local_folder(variable, holding="config.cfg"):
        return local
    offline = f"copy the spaCy model {name} here and set {variable} to the folder that holds its config.cfg"
    prefix = _fetch(f"{name}-{MODEL_VERSION}", f"spacy-model-{name} {MODEL_VERSION}.*", False, offline)
    return prefix / "site-packages" / name / f"{name}-{MODEL_VERSION}"


def _local_folder(variable: str, holding: str) -> Path | None:
    if not os.environ.get(variable):
        return None
    folder = Path(os.environ[variable]).expanduser().resolve()
    if not (folder / holding).exists():
        raise SentidbError(f'{variable} names {folder}, which has no "{holding}" in it.')
    return folder


def _fetch(name: str, spec: str, with_dependencies: bool, offline: str) -> Path:
    """Install beside the target and rename, so that a folder that exists is complete."""
    target = folders.cache() / name
    if target.exists():
        return target

    from filelock import FileLock

    staging = target.with_name(f"{name}.partial")
    # The account that runs the server for root must be able to read these public programs.
    umask = os.umask(0o022)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f"{name}.lock")):
            if not target.exists():
                print(f"Fetching {name} from {CHANNEL}, once.", file=sys.stderr)
                shutil.rmtree(staging, ignore_errors=True)
                fetch = _install if with_dependencies else _unpack
                _run(lambda: fetch(spec, staging, target))
                staging.rename(target)
    except Exception as error:  # rattler's errors share no base class
        cause = ": ".join(line.removeprefix("Caused by: ") for line in str(error).splitlines() if line)
        advice = f"To work offline, {offline}."
        if "certificate" in cause:
            advice = f"If a proxy signs your connections, set SSL_CERT_FILE to its certificate. {advice}"
        raise SentidbError(f"Could not fetch {name} into {target.parent} ({cause}). {advice}") from error
    finally:
        os.umask(umask)
    return target


def _run(start: Callable[[], Coroutine[Any, Any, None]]) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    # A notebook already runs an event loop in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(lambda: asyncio.run(start())).result()


def _channel() -> str:
    return os.environ.get("SENTIDB_CONDA_CHANNEL") or CHANNEL


def _client() -> "rattler.Client":
    from rattler.networking import Client, RetryMiddleware

    return Client([RetryMiddleware(RETRIES)])


async def _install(spec: str, staging: Path, target: Path) -> None:
    import rattler

    client = _client()
    gateway = rattler.Gateway(cache_dir=target.parent / "repodata", client=client, show_progress=True)
    records = await rattler.solve(
        [_channel()], [spec], gateway=gateway, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(
        records,
        staging,
        cache_dir=target.parent / "packages",
        alternative_target_prefix=target,
        execute_link_scripts=False,
        client=client,
    )


async def _unpack(spec: str, staging: Path, target: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract
    from rich.console import Console
    from rich.progress import Progress

    client = _client()
    gateway = rattler.Gateway(cache_dir=target.parent / "repodata", client=client)
    with Progress(console=Console(stderr=True), transient=True) as progress:
        progress.add_task(target.name, total=None)
        found = await gateway.query([_channel()], ["noarch"], [spec], recursive=False)
        record = max(record for records in found for record in records)
        # It takes the expected hash too, but does not compare it.
        sha256, _ = await download_and_extract(client, record.url, staging)
        if sha256 != record.sha256:
            raise ValueError(f"{record.file_name} does not have the SHA-256 checksum that the channel lists")
