"""What becomes of a review when a newer row is the same review."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from sentidb.dumps.options import LoadedFile
from sentidb.dumps.records import Review
from sentidb.ingest.matching.identity import fingerprint

# An update keeps the review's id, analysis and predictions. A replacement is analysed again, under a new id.
Change = Literal["update", "replacement"]


def merged(row: Review, old: Review, reading: LoadedFile, same_text: bool, unwanted: Collection[str]) -> Review:
    """The row, with the old values where it has none. Those of the `unwanted` roles are not kept."""
    new = replace(row)
    header = reading.header or ()
    if lost := {name: value for name, value in old.metadata.items() if name not in header and name not in row.metadata}:
        new.metadata = lost | row.metadata
    if same_text and not row.language:
        new.language = old.language
    if "title" not in reading.roles and "title" not in unwanted:
        new.title = old.title
    for role, field in (("item", "item"), ("author", "author"), ("id", "external_id")):
        if getattr(row, field) is None and role not in unwanted:
            setattr(new, field, getattr(old, field))
    if (row.posted_at is None and "date" not in unwanted) or _is_vaguer(row, old):
        new.posted_at, new.date_order, new.date_blur = old.posted_at, old.date_order, old.date_blur
    if reading.scale is None and "rating" not in unwanted:  # the file has no ratings at all
        new.rating, new.stars, new.scale = old.rating, old.stars, old.scale
    # A label from a column outranks one from the stars, for as long as the rating stays.
    outranked = row.label_source == "label" or ("label" in reading.roles and old.label_source == "label")
    if old.label and not outranked and new.stars == old.stars and old.label_source not in unwanted:
        new.label, new.label_source = old.label, old.label_source
    return new


def _is_vaguer(row: Review, old: Review) -> bool:
    """Whether the row only says less exactly what was known: "3 weeks ago", or a time that a spreadsheet has cut."""
    if not (row.posted_at and old.posted_at):
        return False
    if not row.date_blur:
        second = old.posted_at.replace(microsecond=0)
        cut = (second, second.replace(second=0), second.replace(hour=0, minute=0, second=0))
        return not old.date_blur and row.posted_at != old.posted_at and row.posted_at in cut
    return old.date_blur <= row.date_blur and abs((row.posted_at - old.posted_at).days) <= 2 * row.date_blur


def change_between(old: Review, new: Review, same_text: bool) -> Change | None:
    """An empty language stands for the same one."""
    if not (
        same_text
        and (new.rating, new.stars, new.label) == (old.rating, old.stars, old.label)
        and (new.posted_at, new.item) == (old.posted_at, old.item)
        and new.language in ("", old.language)
        and (new.title == old.title or fingerprint(new.title or "") == fingerprint(old.title or ""))
        and (new.parts == old.parts or [part[2:] for part in new.parts] == [part[2:] for part in old.parts])
    ):
        return "replacement"
    same = (new.author, new.external_id, new.metadata) == (old.author, old.external_id, old.metadata)
    return None if same else "update"
