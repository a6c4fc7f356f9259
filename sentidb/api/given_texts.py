"""Turns what a user gives to `classify` into the texts that a load would have stored."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from sentidb.dumps import limits
from sentidb.dumps.options import Conventions, Options
from sentidb.dumps.records import Review, SetAside
from sentidb.dumps.rows import repair
from sentidb.dumps.values.language import detect_language
from sentidb.errors import SentidbError
from sentidb.ingest.passages import pieces
from sentidb.models.classifying import Text
from sentidb.models.given import Span


@contextmanager
def open_texts(
    texts: str | Iterable[str | None] | None, file: Any, options: Options, languages: Sequence[str]
) -> Iterator[tuple[Iterator[Text], int]]:
    """The texts, and how many characters they have. Where a language is unclear, one of `languages` is taken."""
    if file is None:
        assert texts is not None
        reviews = [
            _review(line, text, options.language, languages[0])
            for line, text in enumerate([texts] if isinstance(texts, str) else texts, 1)
        ]
        yield map(_text, reviews), sum(len(review.text) for review in reviews)
        return

    from sentidb.dumps.opening import open_dumps

    def leaning_to_model(record: Review | SetAside) -> Review | SetAside:
        if isinstance(record, Review) and not options.language and record.language not in languages:
            record.language = detect_language(f"{record.title or ''}\n{record.text}", languages[0])
        return record

    with open_dumps(file, options, Conventions()) as dumps:
        records = map(leaning_to_model, chain.from_iterable(dumps))
        yield map(_text, records), sum(dump.characters for dump in dumps)


def _review(line: int, text: Any, language: str | None, likeliest: str) -> Review:
    # A column of pandas marks a missing text with NaN.
    if text is None or (isinstance(text, float) and text != text):
        text = ""
    if not isinstance(text, str):
        raise SentidbError(f"Text {line} is a {type(text).__name__}. Give strings, or give records as `file`.")
    if len(text) > limits.REVIEW_CHARACTERS:
        raise SentidbError(f"Text {line} is longer than the limit of {limits.REVIEW_CHARACTERS:,} characters.")
    text = repair(text)[0]
    return Review(line, text, language or detect_language(text, likeliest))


def _text(record: Review | SetAside) -> Text:
    if isinstance(record, SetAside):
        return Text({"line": record.line, "note": f"no evidence: {record.reason}"}, [])
    row = {
        "line": record.line,
        "id": record.external_id,
        "title": record.title,
        "text": record.text,
        "language": record.language,
    }
    return Text(
        row,
        [Span(piece.passage, piece.offset, "title" if piece.in_title else "text") for piece in pieces(record)],
    )
