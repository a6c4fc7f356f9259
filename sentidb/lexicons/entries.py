"""An entry of a lexicon file, and the words, word classes and numbers that it is made of."""

import math
import unicodedata
from typing import NamedTuple

from sentidb.word_classes import CONTENT_CLASSES, WORD_CLASSES

# Names, and the tags of WordNet, the Penn Treebank and STTS.
_SPELLINGS = {
    "ADJ": "a s j jj jjr jjs adja adjd adjx adjective adjektiv",
    "ADV": "r rb rbr rbs adverb",
    "NOUN": "n nn nns nomen substantiv",
    "VERB": "v vb vbd vbg vbn vbp vbz vv vvfin vvinf vvpp",
}
CLASS_NAMED = {name: pos for pos in WORD_CLASSES for name in (pos.lower(), *_SPELLINGS.get(pos, "").split())}
_LABELS = {
    **dict.fromkeys(("positive", "positiv", "pos"), 1.0),
    **dict.fromkeys(("negative", "negativ", "neg"), -1.0),
    "neutral": 0.0,
}


class Entry(NamedTuple):
    language: str | None  # None serves every language
    lemma: str
    pos: str
    polarity: float
    negative: float | None = None
    positive: float | None = None
    inflection_of: str | None = None


def as_lemma(word: str) -> str:
    """A word as the analysis spells lemmas."""
    return " ".join(unicodedata.normalize("NFC", word).lower().replace("\0", "").split())


def classes_for(lemma: str) -> tuple[str, ...]:
    """The word classes of an entry that names none."""
    from sentidb.text.smileys import is_smiley

    return ("SYM",) if is_smiley(lemma) or is_smiley(lemma.upper()) else CONTENT_CLASSES


def read_number(cell: str) -> float | None:
    """No polarity has thousands, so a comma is a decimal mark."""
    plain = unicodedata.normalize("NFKC", cell).strip().lstrip("'")
    try:
        number = float(plain.replace(",", ".").replace("−", "-").replace("–", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def read_label(cell: str) -> float | None:
    return _LABELS.get(cell.strip().lower())
