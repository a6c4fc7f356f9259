"""What the user says about a dump, and what a corpus remembers of earlier ones."""

from dataclasses import dataclass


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
class Conventions:
    """Used for a file unless a flag overrides them or the file plainly shows otherwise."""

    scale: str | None = None
    date_order: str | None = None
