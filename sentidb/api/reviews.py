"""Loading reviews."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from sentidb.api.base import Verbs
from sentidb.api.labels import label_new_reviews
from sentidb.errors import SentidbError
from sentidb.progress import Progress, quietly
from sentidb.rows import Row
from sentidb.store.corpora import lookup_corpus
from sentidb.store.database import Connection

if TYPE_CHECKING:
    from sentidb.dumps.opening import Dump
    from sentidb.dumps.options import Conventions

# A path, several, dicts, or a pandas DataFrame.
Source = str | os.PathLike[str] | Iterable[Any]

MAX_NAME_CHARACTERS = 200
PREVIEW_ROWS = 5
_TOTALS = (
    "rows_read",
    "added",
    "replaced",
    "already_present",
    "set_aside",
    "not_analysed",
    "repaired",
    "updated",
    "corrected",
)


class DumpFlags(TypedDict, total=False):
    """How to read a source: the flags of `sentidb ingest`. What is not given is found out."""

    language: str | None
    text: str | None
    title: str | None
    rating: str | None
    label: str | None
    item: str | None
    author: str | None
    date: str | None
    id: str | None
    scale: str | None
    date_order: str | None
    liked: str | None
    disliked: str | None
    group: str | None
    sheet: str | None


class ReviewVerbs(Verbs):
    def ingest(
        self,
        source: Source,
        corpus: str,
        *,
        index: bool = True,
        scheduler: str | None = None,
        allow_erased: bool = False,
        progress: Progress = quietly,
        **reading: Unpack[DumpFlags],
    ) -> Row:
        """Load reviews, and return the summary. Without `index`, the next search builds the index."""
        from sentidb.ingest.pool import BatchPool
        from sentidb.ingest.writing import summing_up, writing_lock

        require_name(corpus)
        with writing_lock(self.database, corpus, progress) as connection, BatchPool(scheduler) as pool:
            progress("Reading", 0, None)
            pool.expect(0, _bytes_on_disk(source))
            from sentidb.ingest.loading import Loader  # while the workers start

            with _open(source, reading, _conventions(connection, corpus)) as dumps:
                if not lookup_corpus(connection, corpus):
                    pool.expect(sum(dump.rows for dump in dumps), sum(dump.characters for dump in dumps))
                loader = Loader(self.database, connection, pool, progress)
                removed = loader.load(corpus, dumps, allow_erased)
            label_new_reviews(connection, self.home, corpus, progress)
            with summing_up(self.database, connection, corpus):
                if index:
                    self._update_index(corpus, pool.for_index(), progress)
        files = self._select(
            f"select load_id, file, {', '.join(_TOTALS)}, reading, matched_by from sentidb.loads"
            " where load_id = any(%s::integer[]) order by load_id",
            [loader.load_ids],
        )
        totals = {name: sum(file[name] for file in files) for name in _TOTALS}
        notices = [f"{dump.name}: {notice}" for dump in dumps for notice in dump.notices()] + loader.notices
        return {"corpus": corpus, **totals, "removed": removed, "notices": notices, "files": files}

    def preview(self, source: Source, corpus: str, **reading: Unpack[DumpFlags]) -> list[Row]:
        """For each file, how it would be read and its first rows as they would be stored. Stores nothing."""
        from sentidb.dumps.records import Review

        with self.database.connection() as connection:
            conventions = _conventions(connection, corpus)
        previews = []
        with _open(source, reading, conventions) as dumps:
            for dump in dumps:
                first = list(islice(dump, PREVIEW_ROWS))
                previews.append(
                    {
                        "file": dump.name,
                        "rows": dump.rows,
                        "reading": dump.describe(),
                        "notices": dump.notices(),
                        "reviews": [asdict(row) for row in first if isinstance(row, Review)],
                        "set_aside": [row._asdict() for row in first if not isinstance(row, Review)],
                    }
                )
        return previews

    def _update_index(self, corpus: str, executor: Executor | None, progress: Progress) -> None:
        from sentidb.index.updating import update_index

        update_index(self.database, self._corpus(corpus), executor, progress)


def _bytes_on_disk(source: Source) -> int:
    """Of the plain files that it names; 0 for records."""
    entries = source if isinstance(source, list | tuple) else [source]
    paths = (Path(entry) for entry in entries if isinstance(entry, str | os.PathLike))
    return sum(path.stat().st_size for path in paths if path.is_file())


def _conventions(connection: Connection, name: str) -> "Conventions":
    from sentidb.dumps.options import Conventions
    from sentidb.ingest.sources import source_files

    corpus = lookup_corpus(connection, name)
    return Conventions([file.reading for file in source_files(connection, corpus.corpus_id)] if corpus else ())


def _open(source: Source, reading: DumpFlags, conventions: "Conventions") -> AbstractContextManager[list["Dump"]]:
    from sentidb.dumps.opening import open_dumps
    from sentidb.dumps.options import Options

    return open_dumps([source] if isinstance(source, str | os.PathLike) else source, Options(**reading), conventions)


def require_name(corpus: str) -> None:
    if not (0 < len(corpus) <= MAX_NAME_CHARACTERS and corpus.isprintable() and corpus == corpus.strip()):
        raise SentidbError(
            f"A corpus's name has 1 to {MAX_NAME_CHARACTERS} printable characters, with no space at either end."
        )
