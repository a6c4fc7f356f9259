"""Turns what a user gives to `classify` into the texts that a load would have stored."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import orjson

from sentidb.dumps import limits
from sentidb.dumps.options import Conventions, Options
from sentidb.dumps.records import Review, SetAside
from sentidb.dumps.rows import repair
from sentidb.dumps.values.language import detect_language
from sentidb.errors import SentidbError
from sentidb.ingest.analysis.passages import pieces
from sentidb.models.classifying import COLUMNS
from sentidb.models.inputs.given import Span, Text
from sentidb.rows import Row


@contextmanager
def open_texts(
    texts: str | Iterable[str | None] | None, file: Any, options: Options, languages: Sequence[str]
) -> Iterator[tuple[Iterator[Text], int]]:
    """The texts, and how many characters they have. Where a language is unclear, one of `languages` is taken."""
    if file is None:
        assert texts is not None
        plain = plain_texts(texts, options.language, languages[0])
        yield iter(plain), sum(len(text.row["text"]) for text in plain)
        return

    from sentidb.dumps.opening import open_dumps

    def leaning_to_model(record: Review | SetAside) -> Review | SetAside:
        if isinstance(record, Review) and not options.language and record.language not in languages:
            record.language = detect_language(f"{record.title or ''}\n{record.text}", languages[0])
        return record

    with open_dumps(file, options, Conventions()) as dumps:
        described = ((dump, dump.describe()["columns"]) for dump in dumps)
        found = (_of_file(leaning_to_model(record), roles) for dump, roles in described for record in dump)
        yield found, sum(dump.characters for dump in dumps)


def plain_texts(texts: str | Iterable[str | None], language: str | None, likeliest: str) -> list[Text]:
    numbered = enumerate([texts] if isinstance(texts, str) else texts, 1)
    return [_text(_review(line, text, language, likeliest)) for line, text in numbered]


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


def _of_file(record: Review | SetAside, roles: dict[str, str]) -> Text:
    """With the file's other columns. One that is named like a column of the result gets the prefix "file_"."""
    if isinstance(record, SetAside):
        others = _cells(record)
        text = Text(
            {"line": record.line, "id": others.get(roles.get("id", "")), "note": f"no evidence: {record.reason}"}, []
        )
    else:
        taken = {"id": record.external_id, "item": record.item, "author": record.author}
        others = {roles[role]: value for role, value in taken.items() if role in roles} | record.metadata
        text = _text(record)
    for name, value in others.items():
        is_shown = name in (roles.get("text"), roles.get("title")) or name == roles.get("id") == "id"
        if not is_shown and value not in (None, ""):
            text.row[f"file_{name}" if name in (*COLUMNS, "opinions") else name] = value
    return text


def _cells(record: SetAside) -> Row:
    """Those of a row that is whole, but has no text."""
    try:
        cells = orjson.loads(record.raw)
    except orjson.JSONDecodeError:
        return {}
    return cells if isinstance(cells, dict) else {}


def _text(record: Review) -> Text:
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
