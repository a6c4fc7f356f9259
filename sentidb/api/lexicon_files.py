"""Lexicons from and to files. The readers of dumps open them, and `sentidb.lexicons` makes sense of them."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sentidb.errors import SentidbError
from sentidb.rows import Row
from sentidb.store.database import Database
from sentidb.store.queries import select

if TYPE_CHECKING:
    from sentidb.lexicons.reading import LexiconFile


def import_lexicon(
    database: Database, sources: Sequence[str], name: str | None, language: str | None, scale: str | None
) -> Row:
    from sentidb.dumps.unpacking.sources import scratch_folder
    from sentidb.lexicons.bases import store_base
    from sentidb.lexicons.fetching import fetch, remote, shown
    from sentidb.lexicons.reading import read_lexicon

    if not sources:
        raise SentidbError("Give at least one file or address to import.")
    files, origins, licence = [], [], None
    with scratch_folder() as scratch:
        for number, source in enumerate(sources):
            path = origin = source
            if published := remote(source):
                path, origin = str(scratch / f"download-{number}"), shown(published.url)
                fetch(published, Path(path))
                licence = published.licence or licence
            files.append(list(_files(path, origin, scratch)))
            origins.append(origin if published else Path(origin).name)
        reading = read_lexicon(files, language, scale)
    format = ", ".join(reading.formats)
    if name is None:
        name = format if reading.formats in (["sentiwordnet"], ["sentiws"], ["vader"]) else None
        name = name or Path(origins[0]).name.partition(".")[0]
    with database.connection() as connection:
        status = store_base(connection, name, reading.entries, ", ".join(origins), format, licence)
        stored = select(connection, "select * from sentidb.base_lexicons where name = %s", [name])[0]
    return stored | {
        "licence": licence or stored["licence"],
        "inflections": sum(entry.inflection_of is not None for entry in reading.entries),
        "skipped_files": reading.skipped,
        "status": status,
    }


def _files(path: str, origin: str, scratch: Path) -> Iterator["LexiconFile"]:
    from sentidb.dumps.formats.tables import table_rows
    from sentidb.dumps.unpacking.sources import find_sources
    from sentidb.lexicons.reading import LexiconFile

    for file in find_sources([path], scratch):
        lines = file.lines if file.kind == "text" else tuple
        yield LexiconFile(file.name.replace(path, origin, 1), lines, partial(table_rows, file, scratch))


def write_export(path: str, text: str, format: str) -> None:
    from sentidb.lexicons.export import sentiws_files

    target = Path(path).expanduser()
    files = {target: text}
    if format == "sentiws" and (target.is_dir() or path.endswith("/")):
        target.mkdir(exist_ok=True)
        files = {target / name: part for name, part in sentiws_files(text).items()}
    for file, content in files.items():
        file.write_text(content, encoding="utf-8", newline="")
