"""What the user says about a dump, and what a corpus remembers of earlier ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

ROLES = ("text", "title", "liked", "disliked", "rating", "label", "item", "author", "date", "id", "group")


@dataclass(frozen=True, slots=True)
class Options:
    """One field for each flag of `sentidb ingest`. A column's flag takes "none" for no such column."""

    language: str | None = None
    text: str | None = None
    title: str | None = None
    rating: str | None = None
    label: str | None = None
    item: str | None = None
    author: str | None = None
    date: str | None = None
    id: str | None = None
    scale: str | None = None  # such as "1-10"
    date_order: str | None = None  # "dmy" or "mdy"
    liked: str | None = None
    disliked: str | None = None
    group: str | None = None  # the column that groups sentences into reviews
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class LoadedFile:
    """How one file was read."""

    digest: str
    header: frozenset[str] | None  # version 0.1 did not record it
    roles: dict[str, str]
    flags: dict[str, str]  # what the user decided, for this file or, of its columns, for an earlier one of its kind
    scale: str | None
    date_order: str | None

    def reads_as(self, other: "LoadedFile") -> bool:
        """Whether the two give the same reviews."""
        mine, theirs = (
            (file.roles, file.scale, file.date_order, file.flags.get("id"), file.flags.get("language"))
            for file in (self, other)
        )
        return mine == theirs

    def is_like(self, header: frozenset[str]) -> bool:
        """Whether a file with these columns is the same kind of export, which may gain, lose or rename some."""
        own = self.header or frozenset(name.partition(".")[0] for name in self.roles.values())
        own, header = _plain(own), _plain(header)
        if own <= header or header <= own:
            return own == header or min(len(own), len(header)) > 1
        shared = len(own & header)
        return shared > 2 and shared * 3 >= max(len(own), len(header)) * 2


@dataclass(frozen=True, slots=True)
class Precedent:
    """What earlier loads say of a file: the file itself if it was loaded, or else those of its kind, oldest first."""

    files: Sequence[LoadedFile] = ()
    same_file: bool = False
    same_columns: bool = False

    @property
    def flags(self) -> dict[str, str]:
        """Those that hold for this file too."""
        flags = self.files[-1].flags if self.files else {}
        return {name: value for name, value in flags.items() if self.same_file or name in ROLES}

    @property
    def roles(self) -> dict[str, str | None]:
        """The column for each role that is settled, or None where the role has none."""
        roles: dict[str, str | None] = dict.fromkeys(ROLES) if self.same_file else {}
        if self.same_columns:
            roles |= self.files[-1].roles
        if not self.same_file:
            roles |= {role: None if name == "none" else name for role, name in self.flags.items()}
        return roles

    def since_flag(self, flag: str) -> list[LoadedFile]:
        """The files that count for "scale" or "date_order": a flag overrules what came before it."""
        files = [file for file in self.files if getattr(file, flag)]
        return files[max((place for place, file in enumerate(files) if flag in file.flags), default=0) :]


@dataclass(frozen=True, slots=True)
class Conventions:
    """How a corpus's earlier files were read, oldest first."""

    files: Sequence[LoadedFile] = ()

    def precedent(self, digest: str, header: frozenset[str]) -> Precedent:
        if itself := [file for file in self.files if file.digest == digest]:
            return Precedent(itself, same_file=True, same_columns=True)
        alike = [file for file in self.files if file.is_like(header)]
        exact = [file for file in alike if file.header is None or _plain(file.header) == _plain(header)]
        # Where there is no header, equal widths do not make equal columns.
        named = not all(name.startswith("column ") for name in header)
        return Precedent(exact or alike, same_columns=bool(exact) and named)


@lru_cache(maxsize=1024)  # headers are compared for each pair of files, and for some pairs of rows
def _plain(names: frozenset[str]) -> frozenset[str]:
    """So that "review_id" and "Review ID" are one column."""
    return frozenset(re.sub(r"[\W_]", "", name.casefold()) for name in names)
