"""Which reviews are the same. Only what files say may tell two apart, and nothing that sentidb derives or guesses."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Any, NamedTuple

from sentidb.dumps.options import LoadedFile
from sentidb.dumps.records import Review
from sentidb.dumps.values.authors import is_named, read_name
from sentidb.ingest.matching.zones import MIDNIGHT, WIDEST_ZONE, quarters_apart

# Two people seldom write the same text of this length.
DISTINCTIVE_CHARACTERS = 30
_DAY = timedelta(days=1)


class Rule(StrEnum):
    """Why a row is a known review, the surest reason first."""

    ID = "id"
    AUTHOR = "author and text"
    SHORT_ID = "id and content"
    CONTENT = "content"


class Circumstances(NamedTuple):
    """What a row and a known review do not show by themselves."""

    same_text: bool
    claimed: bool  # an earlier row of the file is that review
    id_is_reused: bool  # other reviews have the id too


def fingerprint(text: str) -> int:
    """Exports differ in line ends, padding and Unicode form. Revision 0005 has this in SQL."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", "")
    return int.from_bytes(hashlib.sha256(text.encode().translate(None, b" \t\r\n")).digest()[:8], signed=True)


def text_key(review: Review) -> int:
    return fingerprint(review.text or review.title or "")


def is_distinctive(review: Review) -> bool:
    return len(review.text or review.title or "") >= DISTINCTIVE_CHARACTERS


def has_seconds(review: Review) -> bool:
    return review.posted_at is not None and review.posted_at.second > 0


def is_opaque(external_id: str) -> bool:
    """Whether it is made to be unique, as a UUID is, and is no count or name."""
    if len(external_id) < 13:
        return False
    if external_id.isdecimal():
        return len(external_id) > 15 and not external_id.endswith("000")  # a spreadsheet rounds to 15 digits
    if re.search(r"(?i)[0-9a-f]{8}-([0-9a-f]{4}-){3}[0-9a-f]{12}|[0-9a-f]{24}", external_id):
        return True
    if re.search(r"[/ ]", external_id):
        external_id = max(re.split(r"[/ ]", external_id), key=len)
    # Random letters and digits alternate, where "Station-Lodge-2024-17" has whole words.
    turns = sum(len(list(groupby(part, str.isdigit))) - 1 for part in re.findall(r"[^\W_]{10,}", external_id))
    return len(external_id) >= 13 and turns >= 4


def cell_of(metadata: Mapping[str, Any], column: str) -> Any:
    """A nested field's name has dots."""
    if column in metadata or "." not in column:
        return metadata.get(column)
    outer, _, inner = column.partition(".")
    return cell_of(metadata[outer], inner) if isinstance(metadata.get(outer), dict) else None


def swapped(moment: datetime) -> datetime:
    """With day and month in the other order, if they can be."""
    return moment.replace(month=moment.day, day=moment.month) if moment.day <= 12 else moment


class Comparer:
    """Compares the rows of one file with known reviews."""

    def __init__(self, reading: LoadedFile, id_decides: bool, row_numbers: int) -> None:
        """`row_numbers` is the highest id if the ids only count the file's rows, and else -1."""
        self._reading, self._id_decides, self._row_numbers = reading, id_decides, row_numbers
        # In some exports a bare "id" is the product's.
        self._id_is_bare = reading.roles.get("id", "").lower() == "id"

    def trusts(self, external_id: str) -> bool:
        return self._id_decides or is_opaque(external_id)

    def rule(self, row: Review, known: Review, origin: LoadedFile, case: Circumstances) -> Rule | None:
        """The rule by which `row` is `known`, which was read as `origin` says."""
        pair = _Pair(row, known, self._reading, origin, case.same_text)
        ids = pair.agree("id", row.external_id, known.external_id)
        if self._id_decides and ids is not None:
            return Rule.ID if ids else None
        if ids and is_opaque(row.external_id or "") and (case.same_text or not self._is_products_id(pair)):
            return Rule.ID
        items, days = pair.agree("item", row.item, known.item), pair.days_agree()
        if case.same_text and pair.authors and items is not False and days is not False:
            return Rule.AUTHOR
        if ids:
            votes = [case.same_text, pair.authors, days]
            if pair.same_second and items is not False and not case.claimed and self._row_numbers < 0:
                votes.append(True)
            # Where ids count from 1 for each item, another item is not the old one renamed.
            per_item = items is False and (case.claimed or case.id_is_reused) and not (case.same_text and pair.authors)
            return Rule.SHORT_ID if votes.count(True) > votes.count(False) and not per_item else None
        if case.same_text and not case.claimed and (ids is None or self._is_renumbered(known)):
            return Rule.CONTENT if items is not False and pair.contents_agree() else None
        return None

    def differ_only_in_id(self, row: Review, known: Review, origin: LoadedFile) -> bool:
        pair = _Pair(row, known, self._reading, origin, True)
        return not self._id_decides and pair.agree("item", row.item, known.item) is not False and pair.contents_agree()

    def differ_only_in_item(self, row: Review, known: Review, origin: LoadedFile) -> bool:
        pair = _Pair(row, known, self._reading, origin, True)
        return pair.agree("item", row.item, known.item) is False and pair.contents_agree()

    def _is_products_id(self, pair: "_Pair") -> bool:
        return self._id_is_bare and pair.authors is False

    def _is_renumbered(self, known: Review) -> bool:
        """Whether this file gives the review's number to another row, which shows that it was no id."""
        number = known.external_id or ""
        return number.isdecimal() and len(number) < 19 and int(number) <= self._row_numbers


class _Pair:
    """A row and a known review. A comparison gives None where the files do not both say."""

    def __init__(self, row: Review, known: Review, reading: LoadedFile, origin: LoadedFile, same_text: bool) -> None:
        self._row, self._known, self._reading, self._origin = row, known, reading, origin
        self.same_second = has_seconds(row) and row.posted_at == known.posted_at
        self._striking = same_text and (self.same_second or is_distinctive(row))
        self._names = self.agree("author", row.author, known.author)
        named = all(is_named(name) for name in (row.author, known.author) if name)
        self.authors = self._names if named else None
        self._striking |= same_text and bool(self.authors)

    def agree(self, role: str, mine: str | None, theirs: str | None) -> bool | None:
        if mine == theirs:
            return None if mine is None else True
        own, other = self._reading.roles.get(role), self._origin.roles.get(role)
        if own != other and self._reading.flags.get(role) != "none":
            # The column that one file had in this role may be in the other's metadata.
            for value, column, holder in ((mine, own, self._known), (theirs, other, self._row)):
                if value and column and (cell := read_name(cell_of(holder.metadata, column))):
                    return cell == value
        return self._verdict_on_unequal(role, mine is None or theirs is None)

    def _verdict_on_unequal(self, role: str, one_is_missing: bool) -> bool | None:
        if one_is_missing:
            # A source may lose a column, but "Great!" from another source is another review.
            return None if self._striking or self._origin.is_like(self._reading.header or frozenset()) else False
        own, other = self._reading.roles.get(role), self._origin.roles.get(role)
        return None if self._striking and other and own != other else False

    def days_agree(self, strictly: bool = False) -> bool | None:
        """Within a day; or `strictly`, apart by no more than a time zone or a dropped time of day explains."""
        row, known = self._row, self._known
        mine, theirs = row.posted_at, known.posted_at
        if mine == theirs:
            return None if mine is None else True
        if mine is None or theirs is None:
            return self._verdict_on_unequal("date", True)
        if row.date_order and known.date_order and row.date_order != known.date_order:
            theirs = swapped(theirs)
        gap, blur = mine - theirs, timedelta(days=max(row.date_blur, known.date_blur))
        if not strictly:
            close = abs(mine.toordinal() - theirs.toordinal()) <= max(1, 2 * blur.days)
        elif blur:
            close = abs(gap) < blur
        elif (mine.time() == MIDNIGHT) != (theirs.time() == MIDNIGHT):
            close = -WIDEST_ZONE <= (-gap if mine.time() == MIDNIGHT else gap) < _DAY + WIDEST_ZONE
        else:
            close = quarters_apart(mine, theirs) is not None
        return close or self._verdict_on_unequal("date", False)

    def contents_agree(self) -> bool:
        """For equal texts of which no id or author shows whose they are."""
        row, known = self._row, self._known
        if self._striking:
            other_author = self.authors is False
        else:
            both_tell = "author" in self._reading.roles and "author" in self._origin.roles
            other_author = self._names is False or (both_tell and not self._names and row.author != known.author)
        other_title = row.title and known.title and fingerprint(row.title) != fingerprint(known.title)
        return not (other_author or other_title) and self._verdicts_agree() and self.days_agree(True) is not False

    def _verdicts_agree(self) -> bool:
        row, known = self._row, self._known
        if row.stars is not None and known.stars is not None:
            # A source that changes its scale may convert its old ratings.
            return row.rating == known.rating or (row.scale != known.scale and abs(row.stars - known.stars) < 0.5)
        return row.label is None or known.label is None or row.label == known.label
