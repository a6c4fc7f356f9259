"""Where a column of earlier files is gone, and an unknown one that would suit its role has appeared.

Only the user knows whether it is the old one, so a load that the answer would change is refused.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sentidb.dumps.options import LoadedFile
from sentidb.dumps.records import Review
from sentidb.dumps.rows import as_text
from sentidb.dumps.values.authors import read_name
from sentidb.dumps.values.dates import read_date
from sentidb.dumps.values.ratings import read_rating
from sentidb.errors import SentidbError
from sentidb.ingest.matching.identity import cell_of

if TYPE_CHECKING:
    from sentidb.dumps.opening import Dump


class _Rename(NamedTuple):
    role: str
    old: str
    candidates: list[str]


class Renames:
    def __init__(self, dump: "Dump", earlier: Sequence[LoadedFile], alone: bool) -> None:
        """`earlier` has the oldest file first. `alone` is whether the command has no other file."""
        self._name, self._alone = dump.name, alone
        header = dump.reading.header or frozenset()
        alike = [file for file in earlier if file.is_like(header) or _differs_only_in_roles(file, header)]
        self._renames = []
        for role, suited in dump.suited_columns.items():
            holders = [file for file in alike if role in file.roles]
            if not holders or role in dump.reading.roles or dump.has_column(old := holders[-1].roles[role]):
                continue
            if candidates := [name for name in suited if not any(_had(file, role, name) for file in holders)]:
                self._renames.append(_Rename(role, old, candidates))

    def check(self, row: Review, known: Review | None) -> None:
        """A row may pass if it only repeats what is stored."""
        if self._renames and not (known and all(_repeats(row, known, rename) for rename in self._renames)):
            raise self._refusal()

    def _refusal(self) -> SentidbError:
        questions = [
            f'Earlier files like it had the {role} in "{old}", which is gone. Give '
            + " or ".join(f'--{role} "{name}"' for name in candidates[:5])
            + f" if it was renamed, or else --{role} none."
            for role, old, candidates in self._renames
        ]
        apart = [] if self._alone else ["Load this file by itself, after those before it."]
        return SentidbError(" ".join([f"{self._name}:", *questions, *apart]))


def _differs_only_in_roles(file: LoadedFile, header: frozenset[str]) -> bool:
    """Two new names leave too little of a narrow export for `is_like`."""
    own = file.header or frozenset(file.roles.values())
    return len(own) == len(header) and bool(own & header) and own - header <= set(file.roles.values())


def _had(file: LoadedFile, role: str, column: str) -> bool:
    """A header lists only outer fields, so any neighbour of a nested column may be new."""
    outer = column.partition(".")[0]
    header = file.header or ()
    return column in header or (outer in header and not file.roles[role].startswith(f"{outer}."))


def _repeats(row: Review, known: Review, rename: _Rename) -> bool:
    cells = [as_text(cell_of(row.metadata, name)) for name in rename.candidates]
    if rename.role == "rating":
        return all((rating.value if (rating := read_rating(cell)) else None) == known.rating for cell in cells)
    if rename.role == "date":
        return all(read_date(cell, known.date_order) == known.posted_at for cell in cells)
    names = {"item": known.item, "author": known.author, "id": known.external_id, "title": known.title}
    return rename.role in names and all(read_name(cell) == names[rename.role] for cell in cells)
