"""Turn a row into a `Review`, once its file's columns, scale and date order are settled."""

import re
from functools import lru_cache
from typing import Any

import orjson

from sentidb.dumps import limits
from sentidb.dumps.judging import Judgement
from sentidb.dumps.records import Part, Review, SetAside
from sentidb.dumps.rows import Fields, as_text, repair, set_aside
from sentidb.dumps.values.answers import SIDES, answers_in, holds_answers, side_of
from sentidb.dumps.values.authors import is_rounded, read_name
from sentidb.dumps.values.cells import MISSING
from sentidb.dumps.values.dates import blur_of, order_shown, read_date
from sentidb.dumps.values.labels import keyword, label_of_stars, read_label
from sentidb.dumps.values.non_answers import is_placeholder, labelled_stretch
from sentidb.dumps.values.ratings import read_rating
from sentidb.dumps.values.scales import Scale

TOO_LONG = f"the review is longer than the limit of {limits.REVIEW_CHARACTERS:,} characters"
# How programs write a missing value.
_NO_TEXT = frozenset({"", "null", "NULL", "nan", "NaN", "undefined", "<NA>", "#N/A", "\\N"})
_NO_TITLE = _NO_TEXT | {"Null", "None", "NA", "N/A", "n/a", "NaT", "nil", "-"}


class _Unreadable(Exception):
    """A cell that keeps its row from being stored rightly."""


class ReviewBuilder:
    """Builds reviews without their language, which the caller adds."""

    def __init__(self, judgement: Judgement, sentences: bool) -> None:
        self._judgement = judgement
        self._whole = sentences
        roles = {role: repair(name)[0] for role, name in judgement.roles.items()}
        column = roles.get
        self._text, self._title, self._date = column("text"), column("title"), column("date")
        self._rating, self._label = column("rating"), column("label")
        self._item, self._author, self._id = column("item"), column("author"), column("id") or column("group")
        self._sides = [(name, label) for role, label in SIDES if (name := column(role))]
        self._taken = frozenset(roles.values())

    def build(self, line: int, fields: Fields) -> Review | SetAside:
        repaired = 0
        if not _is_storable(fields):
            counts: list[int] = []
            fields = _repaired(fields, counts)
            repaired = sum(counts)
        get: Any = fields.get
        body, title = get(self._text), as_text(get(self._title)) if self._title else ""
        text, answers = ("", answers_in(body)) if holds_answers(body) else (as_text(body), [])
        if text.strip() in _NO_TEXT:
            text = ""
        parts: tuple[Part, ...] = ()
        if self._sides or answers:
            pieces = [(answer, side_of(question)) for question, answer in answers]
            text, parts = _joined(text, pieces + [(as_text(get(name)), label) for name, label in self._sides])
        if title.strip() in _NO_TITLE:
            title = ""
        if not text and not title:
            return set_aside(line, "it has no text", fields)
        if len(text) + len(title) > limits.REVIEW_CHARACTERS:
            return set_aside(line, TOO_LONG, text or title)

        taken = self._taken
        metadata = {name: value for name, value in fields.items() if name not in taken and value not in (None, "")}
        if answers and self._text:
            metadata[self._text] = body  # for its questions
        review = Review(line, text, "", title or None, metadata=metadata, parts=parts, repaired=repaired)
        if self._date and (cell := as_text(get(self._date))):
            review.posted_at = read_date(cell, self._judgement.date_order)
            if review.posted_at is None:
                _keep(review, self._date, cell)
            elif blur := blur_of(cell):
                review.date_blur = blur
            elif self._judgement.date_order and order_shown(cell) in ("either", "dotted"):
                review.date_order = self._judgement.date_order
        try:
            self._add_verdict(review, get)
        except _Unreadable as error:
            return set_aside(line, str(error), fields)
        if self._item:
            review.item = read_name(get(self._item))
        if self._author:
            review.author = _identifier(review, self._author, get(self._author))
        if self._id:
            review.external_id = _identifier(review, self._id, get(self._id))
        if self._whole and text and not parts:
            review.parts = (Part(0, len(text), None, True),)
        return review

    def _add_verdict(self, review: Review, get: Any) -> None:
        if self._rating and (cell := as_text(get(self._rating))):
            scales = self._judgement.scales
            scale = scales and (
                scales.on(review.posted_at and review.posted_at.date()) if scales.changes else scales[0]
            )
            if placed := _placed(cell, scale):
                review.rating, review.stars, review.label, review.scale = placed
                review.label_source = "rating"
            else:
                _keep(review, self._rating, cell)
        if self._label and (cell := as_text(get(self._label))):
            if label := read_label(cell) or self._coded_label(cell):
                review.label, review.label_source = label, "label"
            else:
                _keep(review, self._label, cell)

    def _coded_label(self, cell: str) -> str | None:
        code = read_rating(cell)
        return self._judgement.codes.get(code.value) if code else None


def _joined(text: str, pieces: list[tuple[str, str | None]]) -> tuple[str, tuple[Part, ...]]:
    """The text with each answer as a further paragraph, and the spans to analyse."""
    parts = [Part(0, len(text), None, False)] if text else []
    for piece, label in pieces:
        answer = piece.strip()
        if not is_placeholder(answer):
            text += "\n\n" if text else ""
            start, label = labelled_stretch(answer, label)
            if start < len(answer):
                parts.append(Part(len(text) + start, len(text) + len(answer), label, False))
            text += answer
    return text, tuple(parts)


def _identifier(review: Review, column: str, cell: Any) -> str | None:
    """A rounded number would make different reviews one."""
    name = read_name(cell)
    if name and is_rounded(name):
        _keep(review, column, name)
        return None
    return name


def _keep(review: Review, column: str, cell: str) -> None:
    """A value that says nothing to sentidb may still say something to the user."""
    if keyword(cell) not in MISSING:
        review.metadata[column] = cell


@lru_cache(maxsize=1024)
def _placed(cell: str, scale: Scale | None) -> tuple[float, float, str, str] | None:
    """The rating, its stars, their label and the scale's name. None for a cell that says "unrated"."""
    rating = read_rating(cell)
    if rating is None or scale is None:
        if re.search(r"\d", cell) and keyword(cell) not in MISSING:
            raise _Unreadable(f'its rating "{cell[:60]}" cannot be read')
        return None
    if placed := scale.place(rating):
        return *placed, label_of_stars(placed[1]), str(scale)
    if scale.means_unrated(rating.value):
        return None
    raise _Unreadable(f'its rating "{cell.strip()}" is not on the scale {scale}')


def _is_storable(fields: Fields) -> bool:
    """Serialising is the quickest way to look at every string."""
    try:
        return b"\\u0000" not in orjson.dumps(fields)
    except TypeError:
        return False


def _repaired(value: Any, counts: list[int]) -> Any:
    if isinstance(value, str):
        value, count = repair(value)
        counts.append(count)
    elif isinstance(value, dict):
        return {_repaired(key, counts): _repaired(inner, counts) for key, inner in value.items()}
    elif isinstance(value, list):
        return [_repaired(inner, counts) for inner in value]
    return value
