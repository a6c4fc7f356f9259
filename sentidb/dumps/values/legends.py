"""Words that say what a rating means: in its cell, as "1 - Very satisfied", or in its column's name."""

import re
from collections.abc import Iterable

from sentidb.dumps.values.labels import read_label
from sentidb.dumps.values.scales import Scale
from sentidb.labels import SIGNS

_ENTRY = re.compile(r"(?<![\w.,-])(-?\d{1,3})\s*(?:[-–(=:]|\b(?:is|being|ist)\b)?\s*([^\W\d][^\d,;/()\[\]]*)")
_FILLERS = re.compile(r"(?i)^(?:the|am|die|das) |\W*\b(?:to|bis|and|und)$|\W+$")
_ENDS = {1: re.compile(r"(?i)best|highest"), -1: re.compile(r"(?i)worst|lowest|schlechtest")}

Legend = dict[int, int]  # each rating's sign, where it has one


def legend_in(texts: Iterable[str]) -> Legend:
    entries = (entry for text in texts for entry in _ENTRY.findall(text[:300]))
    return {int(number): sign for number, words in entries if (sign := _sign(_FILLERS.sub("", words.strip())))}


def _sign(words: str) -> int:
    return next((sign for sign, end in _ENDS.items() if end.match(words)), SIGNS.get(read_label(words) or "", 0))


def ends_of(legend: Legend) -> Scale | None:
    """If the lowest and the highest rating have opposite signs."""
    if not legend or legend[min(legend)] == legend[max(legend)]:
        return None
    return Scale(*sorted((min(legend), max(legend)), key=legend.__getitem__))


def contradicts(legend: Legend, scale: Scale) -> bool:
    """Whether the words would mostly stand at the wrong end."""
    return sum(sign * (scale.stars(rating) - 3) for rating, sign in legend.items() if scale.holds(rating)) < 0
