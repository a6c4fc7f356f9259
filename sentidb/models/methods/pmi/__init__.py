"""`pmi`: Algorithm 1 of Saad and Mathiak (2013), on each word alone."""

from collections.abc import Sequence

from sentidb.errors import require
from sentidb.models.declaration import Method, entries, one_of

WORD_KINDS = ("adjectives", "adverbs", "verbs", "nouns", "smileys")


def _word_classes(flag: str, given: str | Sequence[str]) -> list[str]:
    names = entries(given)
    for name in names:
        require(flag, name, ("all", *WORD_KINDS))
    return [name for name in WORD_KINDS if name in names or "all" in names]


METHOD = Method("pmi", ("binary",), ("tags",), {"words": _word_classes, "negation": one_of(("swap", "separate"))})
