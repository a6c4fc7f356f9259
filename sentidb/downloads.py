"""PostgreSQL and the spaCy models, fetched once from conda-forge into a per-user cache."""

import os
import shutil
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from sentidb import folders
from sentidb.errors import SentidbError

CHANNEL = "conda-forge"
POSTGRES_MAJOR = 18
MODEL_VERSION = "3.8.0"


def postgres_programs() -> Path:
    """The folder that holds `postgres`, `initdb` and `psql`."""
    if local := _local_folder("SENTIDB_POSTGRES_BIN", holding="postgres"):
        return local
    offline = (
        "set SENTIDB_POSTGRES_BIN to the bin folder of a PostgreSQL 15 or later, or SENTIDB_URL to a running database"
    )
    return _fetch(f"postgresql-{POSTGRES_MAJOR}", f"postgresql {POSTGRES_MAJOR}.*", True, offline) / "bin"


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
        cause = str(error).partition("\n")[0]
        raise SentidbError(
            f"Could not fetch {name} into {target.parent} ({cause}). To work offline, {offline}."
        ) from error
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


async def _install(spec: str, staging: Path, target: Path) -> None:
    import rattler

    gateway = rattler.Gateway(cache_dir=target.parent / "repodata", show_progress=True)
    records = await rattler.solve(
        [_channel()], [spec], gateway=gateway, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(
        records,
        staging,
        cache_dir=target.parent / "packages",
        alternative_target_prefix=target,
        execute_link_scripts=False,
    )


async def _unpack(spec: str, staging: Path, target: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract
    from rich.console import Console
    from rich.progress import Progress

    gateway = rattler.Gateway(cache_dir=target.parent / "repodata")
    with Progress(console=Console(stderr=True), transient=True) as progress:
        progress.add_task(target.name, total=None)
        found = await gateway.query([_channel()], ["noarch"], [spec], recursive=False)
        record = max(record for records in found for record in records)
        await download_and_extract(rattler.Client(), record.url, staging, record.sha256)
