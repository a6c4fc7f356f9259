"""What the index holds. One document is one sentence."""

import unicodedata
from datetime import date

from whoosh import analysis, columns, fields, formats
from whoosh.codec.whoosh3 import W3Segment

from sentidb import labels

# An index of another format is rebuilt.
FORMAT = 5
INDEX_NAME = "MAIN"

UNRATED = 2
LABELS = labels.LABELS | {UNRATED: "unrated"}
NO_DAY = 0
SEPARATOR = "\t"  # no token holds white space

# Type codes that mean the same to `struct` and to NumPy.
COLUMNS = {"review_id": "q", "sentence_no": "i", "sign": "b", "tokens": "h", "day": "i"}
EPOCH_DAY = date(1970, 1, 1).toordinal()


FIELDS = ("lemma", "form", "pair", "item", "label")
SCHEMA = fields.Schema(
    # The same tokens under two sort orders, so that a lemma and a form are each a prefix.
    lemma=fields.FieldType(formats.Positions(), analysis.IDTokenizer()),
    form=fields.FieldType(formats.Positions(), analysis.IDTokenizer()),
    pair=fields.ID(),
    item=fields.ID(),
    label=fields.ID(),
    **{name: fields.COLUMN(columns.NumericColumn(code)) for name, code in COLUMNS.items()},
)

_APOSTROPHES = {ord(mark): "'" for mark in "’‘´`"}


def fold(text: str) -> str:
    """The spelling in which words are indexed and sought."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return unicodedata.normalize("NFC", text).lower().translate(_APOSTROPHES)


def lemma_term(form: str, lemma: str, pos: str) -> str:
    return SEPARATOR.join((lemma, pos, fold(form)))


def form_term(in_lemma_field: str) -> str:
    """The same token's term in the other field."""
    return SEPARATOR.join(in_lemma_field.split(SEPARATOR)[::-1])


def pair_term(adjective: str, noun: str) -> str:
    return adjective + SEPARATOR + noun


def segment_file(name: str) -> str:
    return f"{INDEX_NAME}_{name}{W3Segment.COMPOUND_EXT}"
