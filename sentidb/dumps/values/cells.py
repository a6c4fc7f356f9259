"""What kind of value a cell, or a column of cells, holds."""

import re
from collections import Counter
from collections.abc import Iterable

from sentidb.dumps.values.dates import read_date
from sentidb.dumps.values.labels import ANSWERS, POLARITIES, keyword
from sentidb.dumps.values.ratings import read_rating

MISSING = frozenset(
    {"", "-", "--", "–", "—", "?", "na", "n/a", "n.a", "nan", "nat", "<na>", "null", "none", "nil", "\\n"}
    | {"k.a", "k. a", "inf", "infinity", "#n/a", "#nv", "#value", "#wert", "#div/0", "#ref", "#name?"}
)
# Kinds that no review's text is, so they show where a row's cells belong.
TYPED = ("number", "date", "polarity", "answer")


def kind_of(cell: str) -> str:
    """One of `TYPED`, "missing", "link" or "words". A rating in any spelling is a number."""
    if len(cell) > 80:
        return "link" if cell.startswith(("http://", "https://")) and " " not in cell else "words"
    word = keyword(cell)
    if word in MISSING:
        return "missing"
    if word in POLARITIES:
        return "polarity"
    if word in ANSWERS:
        return "answer"
    if read_rating(cell):
        return "number"
    if len(re.findall(r"[^\W\d]{2,}", word)) <= 3 and re.search(r"\d", word) and read_date(cell, None):
        return "date"
    return "link" if word.startswith(("http://", "https://")) else "words"


def main_kind(cells: Iterable[str]) -> str:
    """The kind of most cells that are not missing."""
    kinds = Counter(map(kind_of, cells))
    del kinds["missing"]
    return max(kinds, key=lambda kind: (kinds[kind], kind)) if kinds else "missing"
