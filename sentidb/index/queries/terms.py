"""Reads one term of a query: a word, a phrase, or a field with its value."""

import re
from datetime import date
from typing import Literal

from sentidb.errors import SentidbError
from sentidb.index.queries.query import AnyOf, Days, Keyword, Pair, Phrase, Query, Text, Word
from sentidb.index.schema import LABELS, fold
from sentidb.languages import LANGUAGES
from sentidb.periods import days_of
from sentidb.word_classes import WORD_CLASSES

FIELDS = ("lemma", "form", "pair", "label", "item", "date")

_WORD_CLASS = re.compile(f"(.+)/({'|'.join(WORD_CLASSES)})", re.IGNORECASE)
_CLITIC = "|".join(language.cut_endings for language in LANGUAGES.values())
_FIRST_PART = "|".join(language.cut_starts for language in LANGUAGES.values())
_MARKS = r"[!?][!?.]*|\.{2,}[!?.]*|-{2,}|\S"
# Where the tokenizer may cut what is written as one word. A search does not wait for it to load.
_CUTS = (
    re.compile(rf"^(?:{_FIRST_PART})|\w+?(?=(?:{_CLITIC})\b)|(?:{_CLITIC})\b|\d+(?:[.,:/]\d+)+|\w+|{_MARKS}"),
    re.compile(rf"[\w-]+?(?=(?:{_CLITIC})\b)|(?:{_CLITIC})\b|\w+(?:[-'./]\w+)*|{_MARKS}"),
    re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+|\S"),
)


def field_query(field: str, value: str, within: int) -> Query:
    match field:
        case "lemma" | "form":
            return phrase(value, field, within)
        case "pair":
            return _pair(value)
        case "item":
            return Keyword("item", value)
        case "date":
            return _days(value)
        case "label" if value.lower() in LABELS.values():
            return Keyword("label", value.lower())
        case "label":
            raise SentidbError(f'"{value}" is not a label. There are: {", ".join(LABELS.values())}.')
    raise SentidbError(
        f'There is no field "{field}". There are: {", ".join(FIELDS)}. To seek text with a colon, quote it.'
    )


def phrase(text: str, by: Literal["lemma", "form"] | None, within: int) -> Text:
    chunks = text.split()
    parts = tuple(_written_word(chunk, by, in_phrase=len(chunks) > 1) for chunk in chunks)
    return Phrase(parts, within) if len(parts) > 1 else parts[0]


def _written_word(chunk: str, by: Literal["lemma", "form"] | None, in_phrase: bool) -> Text:
    """What stands between spaces. "wasn't" and "check-in" may be one token or several."""
    classed = _WORD_CLASS.fullmatch(chunk)
    text, pos = (fold(classed[1]), classed[2].upper()) if classed else (fold(chunk), None)
    prefix = text.endswith("*")
    text = text.removesuffix("*")
    if "*" in text or not text:
        raise SentidbError(f'Cannot read "{chunk}": * can only end a word, as in clean*.')
    whole = Word(text, by, pos, prefix, in_phrase)
    cuts = dict.fromkeys(tuple(cut.findall(text)) for cut in _CUTS)
    several = [
        Phrase((*(Word(piece, by, in_phrase=True) for piece in pieces[:-1]), Word(pieces[-1], by, None, prefix, True)))
        for pieces in cuts
        if len(pieces) > 1 and not pos and by != "lemma"
    ]
    return AnyOf((whole, *several)) if several else whole


def _pair(value: str) -> Pair:
    words = fold(value).split() if " " in value else re.split("[/_+,]", fold(value))
    if len(words) != 2 or not all(words) or "*" in value:
        raise SentidbError('A pair is one adjective and one noun, as in pair:small/room or pair:"small room".')
    return Pair(Word(words[0], pos="ADJ"), Word(words[1], pos="NOUN"))


def _days(value: str) -> Days:
    first, dots, last = value.partition("..")
    last = last if dots else first
    days = Days(days_of(first or date.min)[0].toordinal(), days_of(last or date.max)[1].toordinal())
    if days.first > days.last:
        raise SentidbError(f'The range "{value}" ends before it starts.')
    return days
