"""What a dump yields."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple


class Part(NamedTuple):
    """`text[start:end]` of a review, with a label of its own (None: the review's)."""

    start: int
    end: int
    label: str | None
    whole: bool  # it is one sentence, and must not be split


@dataclass(slots=True)
class Review:
    """Every string in it, metadata too, is one that PostgreSQL accepts."""

    line: int
    text: str  # empty where there is only a title
    language: str  # an ISO 639-1 code where one exists
    title: str | None = None
    rating: float | None = None  # on the file's scale
    stars: float | None = None  # 1 to 5
    label: str | None = None  # positive, negative or neutral
    item: str | None = None
    author: str | None = None
    posted_at: datetime | None = None  # with a time zone
    external_id: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    parts: tuple[Part, ...] = ()  # if any, only these spans of `text` are analysed
    rows: int = 1  # how many rows of the file it was made from
    repaired: int = 0  # characters that became U+FFFD
    # How its values were derived, so that a later load can tell a changed review from a changed reading.
    label_source: str | None = None  # "rating" or "label"
    scale: str | None = None
    date_order: str | None = None
    date_blur: int = 0  # by how many days "3 weeks ago" may be off

    def __reduce__(self) -> tuple[Any, ...]:
        """Three times as fast as the default."""
        return Review, _values(self)


_values = attrgetter(*(each.name for each in fields(Review)))


class SetAside(NamedTuple):
    """A row that is no review."""

    line: int
    reason: str
    raw: str
