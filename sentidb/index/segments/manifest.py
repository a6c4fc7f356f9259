"""Lists an index's files in JSON. They hold pickles, so none is opened unless this list vouches for it."""

import hashlib
import os
from dataclasses import dataclass, replace
from itertools import chain, starmap
from pathlib import Path
from typing import Self

import orjson
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from sentidb.index import schema
from sentidb.index.segments.codec import whoosh_segment

_FILE = "manifest.json"


@dataclass(frozen=True)
class Seal:
    """Tells whether a file is still as it was written."""

    digest: str
    status: str  # while this is unchanged, nothing has written to the file

    @classmethod
    def on_disk(cls, path: Path) -> Self:
        """Seal a file, once it would survive a power cut."""
        with path.open("r+b") as file:  # Windows flushes only what is open for writing
            os.fsync(file.fileno())
            return cls(hashlib.file_digest(file, "sha256").hexdigest(), _status(path))

    def untouched(self, path: Path) -> bool:
        return path.is_file() and _status(path) == self.status

    def renewed(self, path: Path, thorough: bool) -> Self | None:
        """None for a damaged file. One that was only copied or touched gets a new seal."""
        if not thorough and self.untouched(path):
            return self
        fresh = self.on_disk(path) if path.is_file() else None
        return fresh if fresh and fresh.digest == self.digest else None


def _status(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"


@dataclass(frozen=True)
class Segment:
    """Some reviews of one language, in the order of their ids."""

    name: str
    seal: Seal
    language: str
    size: int  # of the reviews, in the planner's measure
    documents: int
    first_review: int
    last_review: int
    deleted: list[list[int]]  # ranges of documents

    @property
    def file(self) -> str:
        return schema.segment_file(self.name)

    @property
    def live_documents(self) -> int:
        return self.documents - sum(end - start for start, end in self.deleted)


@dataclass(frozen=True)
class Manifest:
    database: str  # its address
    change: str  # the number and token of the last change that the index holds
    segments: list[Segment]
    contents: Seal  # of Whoosh's table of contents

    def untouched(self, folder: Path) -> bool:
        return self.contents.untouched(_contents(folder)) and all(
            segment.seal.untouched(folder / segment.file) for segment in self.segments
        )

    def intact_segments(self, folder: Path, thorough: bool) -> list[Segment] | None:
        """The segments, unless one is damaged."""
        intact = []
        for segment in self.segments:
            if not (seal := segment.seal.renewed(folder / segment.file, thorough)):
                return None
            intact.append(replace(segment, seal=seal))
        return intact


def read_manifest(folder: Path) -> Manifest | None:
    """None if it is missing, damaged or of another format."""
    try:
        signed = orjson.loads((folder / _FILE).read_bytes())
        fields = signed["index"]
        if signed["digest"] != _digest(fields):
            return None
    except (OSError, ValueError, LookupError, TypeError):
        return None
    segments = [Segment(**segment | {"seal": Seal(**segment["seal"])}) for segment in fields["segments"]]
    return Manifest(fields["database"], fields["change"], segments, Seal(**fields["contents"]))


def commit(folder: Path, database: str, change: str, segments: list[Segment]) -> Manifest:
    """Make these segments the index, in one step, and delete all other files. Needs the writer's lock."""
    records = [
        whoosh_segment(each.name, each.documents, set(chain.from_iterable(starmap(range, each.deleted))))
        for each in segments
    ]
    _contents(folder).unlink(missing_ok=True)
    TOC(schema.SCHEMA, records, 0).write(FileStorage(str(folder)), schema.INDEX_NAME)
    manifest = Manifest(database, change, segments, Seal.on_disk(_contents(folder)))
    draft = folder / f"{_FILE}.new"
    draft.write_bytes(orjson.dumps({"digest": _digest(manifest), "index": manifest}))
    draft.replace(folder / _FILE)

    wanted = {_FILE, _contents(folder).name, *(segment.file for segment in segments)}
    for path in folder.iterdir():
        if path.name not in wanted and path.is_file():
            path.unlink(missing_ok=True)
    return manifest


def _contents(folder: Path) -> Path:
    """Written for other programs that use Whoosh. We never read it."""
    return folder / str(TOC._filename(schema.INDEX_NAME, 0))


def _digest(fields: object) -> str:
    return hashlib.sha256(orjson.dumps([schema.FORMAT, fields])).hexdigest()
