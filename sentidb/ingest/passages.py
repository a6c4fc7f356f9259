"""The pieces of a review that are analysed. Stored and newly given reviews are both cut here."""

from typing import NamedTuple

from sentidb.dumps.records import Part, Review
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
