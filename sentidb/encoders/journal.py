"""Keeps what an encoder has read until its job has finished, so that a job that was killed reads nothing twice."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sentidb.progress import Progress, quietly

if TYPE_CHECKING:
    from sentidb.encoders.running import Matrix


class Reader(NamedTuple):
    name: str  # of the weights, and of what is made of their output
    columns: int
    read: Callable[[Sequence[str]], Iterator[tuple[list[int], "Matrix"]]]  # batch by batch: texts' numbers, their rows


@contextmanager
def journal(home: Path, *job: str) -> Iterator[Path]:
    """The path of a job's journal, which is made only if an encoder runs. It holds hashes, and no text."""
    path = home / "unfinished" / f"{hashlib.sha256(repr(job).encode()).hexdigest()[:16]}.sqlite"
    yield path
    path.unlink(missing_ok=True)


def read_once(reader: Reader, texts: Sequence[str], path: Path | None, progress: Progress = quietly) -> "Matrix":
    """A row for each text. Equal texts are read once."""
    import numpy as np

    from sentidb.encoders.running import STAGE

    keys = [hashlib.blake2b((reader.name + text).encode(), digest_size=16).digest() for text in texts]
    with closing(_open(path)) as store:
        rows = (store.execute("select key, output from outputs where key = ?", [key]).fetchone() for key in set(keys))
        known: dict[bytes, bytes] = dict(filter(None, rows))
        unread = list({key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items())
        total = len(known) + len(unread)
        for numbers, found in reader.read([text for _, text in unread]):
            new = {unread[number][0]: row.astype("<f4").tobytes() for number, row in zip(numbers, found, strict=True)}
            with store:
                store.executemany("insert or ignore into outputs values (?, ?)", new.items())
            known |= new
            progress(STAGE, len(known), total)
    return np.frombuffer(b"".join(map(known.__getitem__, keys)), dtype="<f4").reshape(-1, reader.columns)


def _open(path: Path | None) -> sqlite3.Connection:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    store = sqlite3.connect(path or ":memory:", timeout=60)
    store.execute("pragma synchronous = off")
    store.execute("create table if not exists outputs (key blob primary key, output blob) without rowid")
    return store
