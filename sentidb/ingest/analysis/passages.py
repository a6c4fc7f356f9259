"""The pieces of a review that are analysed. Stored and newly given reviews are both cut here."""

from typing import NamedTuple

from sentidb.dumps.records import Part, Review
from sentidb.store.database import Connection
from sentidb.text.analysis import Passage


class Piece(NamedTuple):
    passage: Passage
    offset: int  # where it starts in the title or the text
    in_title: bool
    label: str | None  # its own


def pieces(review: Review) -> list[Piece]:
    """The title, which is the first sentence, and then the text or its labelled parts."""
    title = [Piece(Passage(review.title, whole=True), 0, True, None)] if review.title else []
    return title + [
        Piece(Passage(review.text[part.start : part.end], part.whole), part.start, False, part.label)
        for part in review.parts or [Part(0, len(review.text), None, False)]
    ]


def stored_reviews(connection: Connection, review_ids: list[int]) -> dict[int, Review]:
    """With all that their analysis reads."""
    stored = connection.execute(
        "select review_id, text, language, title, item, label, parts from sentidb_store.reviews"
        " where review_id = any(%s::bigint[]) order by review_id",
        [review_ids],
    )
    return {
        review_id: Review(
            0, text, language, title, item=item, label=label, parts=tuple(Part(*part) for part in parts or ())
        )
        for review_id, text, language, title, item, label, parts in stored
    }
