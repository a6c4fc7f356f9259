"""From the evidence about one language's words to their polarities. Touches no database."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sentidb.lexicons.evidence import Classes, Evidence
from sentidb.lexicons.settings import Settings

SEEDS_PER_CLASS = 20
STRONG_Z = 1.5


class Judged(NamedTuple):
    word_id: int
    polarity: float | None  # None where the counts give it none
    origin: str | None
    seed: int
    tf_positive: int
    tf_negative: int
    df: int
    delta_tfidf: float
    log_odds_z: float


def min_df_for(classes: Classes, settings: Settings) -> int:
    """Documents that a word must be in: one in 400, but at least 3 and at most 20."""
    documents = classes.documents_positive + classes.documents_negative
    return settings.min_df or max(3, min(20, documents // 400))


def polarity_of(bits: float) -> float:
    """From the log2 of how much likelier a word is in positive text, to between -1 and 1."""
    return math.tanh(bits * math.log(2) / 2)


def adapt(evidence: Sequence[Evidence], settings: Settings) -> list[Judged]:
    words = _without_names(evidence)
    shifted = _selected(words, settings.selection)
    seeds = _seeds(words)
    judged = []
    for word in words:
        polarity = origin = None
        if word.base_polarity is not None and word.word_id in shifted:
            moved = word.base_polarity + math.copysign(settings.shift, word.delta_tfidf)
            polarity, origin = max(-1.0, min(1.0, moved)), "shifted"
        elif settings.learn and not word.base_polarity and abs(word.log_odds_z) >= STRONG_Z:
            polarity, origin = polarity_of(word.pmi_positive - word.pmi_negative), "learned"
        counts = word.tf_positive, word.tf_negative, word.df, word.delta_tfidf, word.log_odds_z
        judged.append(Judged(word.word_id, polarity, origin, seeds.get(word.word_id, 0), *counts))
    return judged


def _without_names(evidence: Sequence[Evidence]) -> list[Evidence]:
    """The tagger takes a name for a common word now and then, but more often for a name."""
    as_name = {word.lemma: word.df for word in evidence if word.pos == "PROPN"}
    return [word for word in evidence if word.df > as_name.get(word.lemma, 0)]


def _selected(words: list[Evidence], share: float) -> set[int]:
    """Gezici et al., 3.2: the base's words with the largest delta tf-idf, of either sign."""
    known = [word for word in words if word.base_polarity is not None]
    known.sort(key=lambda word: -abs(word.delta_tfidf))
    return {word.word_id for word in known[: round(share * len(known))] if word.delta_tfidf}


def _seeds(words: list[Evidence]) -> dict[int, int]:
    ranked = sorted(words, key=lambda word: word.seed_score)
    negative = {word.word_id: -1 for word in ranked[:SEEDS_PER_CLASS] if word.seed_score < 0}
    return negative | {word.word_id: 1 for word in ranked[-SEEDS_PER_CLASS:] if word.seed_score > 0}
