"""Join the rows of a corpus that has one sentence a row into reviews."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sentidb.dumps import limits
from sentidb.dumps.records import Part, Review, SetAside
from sentidb.dumps.reviews import TOO_LONG
from sentidb.dumps.rows import as_text, set_aside
from sentidb.dumps.values.labels import label_of_stars
from sentidb.dumps.values.ratings import read_rating


def join_sentences(rows: list[Review], number_column: str | None) -> Iterator[Review | SetAside]:
    """One review, in which each row's text is a whole sentence with the row's label."""
    if sum(len(row.text) + 1 for row in rows) > limits.REVIEW_CHARACTERS:
        yield from (set_aside(row.line, TOO_LONG, row.text) for row in rows)
        return
    line = rows[0].line
    numbers = [read_rating(as_text(row.metadata.get(number_column or ""))) for row in rows]
    if all(numbers):
        rows = [row for _, row in sorted(zip(numbers, rows, strict=True), key=lambda pair: pair[0] or ())]
    parts, start = [], 0
    for row in rows:
        if row.text:
            parts.append(Part(start, start + len(row.text), row.label, True))
            start += len(row.text) + 1

    def first(field: str) -> Any:
        return next((value for row in rows if (value := getattr(row, field)) is not None), None)

    # Ratings that differ belong to the sentences, not to the review.
    rated = len({row.stars for row in rows} - {None}) == 1
    yield replace(
        rows[0],
        line=line,
        text=" ".join(row.text for row in rows if row.text),
        rating=first("rating") if rated else None,
        stars=first("stars") if rated else None,
        label=label_of_stars(first("stars")) if rated else _majority(rows),
        label_source="rating" if rated else first("label") and "label",
        scale=first("scale") if rated else None,
        metadata=_metadata(rows),
        parts=tuple(parts),
        rows=len(rows),
        repaired=sum(row.repaired for row in rows),
        **{field: first(field) for field in ("title", "author", "posted_at", "external_id")},
    )


def _majority(rows: list[Review]) -> str | None:
    votes = Counter(row.label for row in rows if row.label)
    if votes["positive"] == votes["negative"]:
        return "neutral" if votes else None
    return "positive" if votes["positive"] > votes["negative"] else "negative"


def _metadata(rows: list[Review]) -> dict[str, Any]:
    """A value that differs between the sentences becomes a list, with an entry for each."""
    names = dict.fromkeys(name for row in rows for name in row.metadata)
    columns = {name: [row.metadata.get(name) for row in rows] for name in names}
    return {name: values[0] if values.count(values[0]) == len(values) else values for name, values in columns.items()}
