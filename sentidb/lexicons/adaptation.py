"""From the evidence about one language's words to their polarities. Touches no database."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sentidb.lexicons.evidence import Classes, Evidence
from sentidb.lexicons.settings import Settings

SEEDS_PER_CLASS = 20
LEAST_G2, STRICTEST_G2 = 2.7, 6.6  # significant at 10% and at 1%
LEAST_POLARITY = 0.05
HALVING_G2 = 4  # chance inflates the words that just pass, so a polarity at this G² is halved
NOUN_WEIGHT = 0.5  # nouns mostly name what an opinion is about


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
    return settings.min_df or max(3, min(20, classes.documents // 400))


def least_g_squared(classes: Classes) -> float:
    """A large corpus has many more words that could lean by chance, and can afford to be strict.

    The test is G², since the log-odds z stays small for a word that the smaller class never uses.
    """
    return max(LEAST_G2, min(STRICTEST_G2, 2 * math.log10(classes.documents / 50)))


def polarity_of(bits: float, g_squared: float) -> float:
    """From the log2 of how much likelier something is in positive text, to between -1 and 1."""
    return math.tanh(bits * math.log(2) / 2 / (1 + HALVING_G2 / g_squared))


def adapt(evidence: Sequence[Evidence], classes: Classes, settings: Settings) -> list[Judged]:
    """The paper's shift, and then the counts' own verdict wherever the base has none or the opposite one."""
    words = _without_names(evidence)
    selected = _selected(words, settings.selection) if settings.shift else set()
    seeds = _seeds(words)
    strong = least_g_squared(classes)
    judged = []
    for word in words:
        base = word.base_polarity or 0.0
        polarity = origin = None
        if word.word_id in selected:
            moved = round(base + math.copysign(settings.shift, word.delta_tfidf), 12)
            polarity, origin = max(-1.0, min(1.0, moved)), "shifted"
        if settings.learn and word.g_squared >= strong:
            own = polarity_of(word.bits, word.g_squared)
            own *= NOUN_WEIGHT if word.pos == "NOUN" else 1
            so_far = base if polarity is None else polarity
            if abs(own) >= LEAST_POLARITY and (own * so_far <= 0 or (not base and abs(own) > abs(so_far))):
                polarity, origin = own, "learned"
        counts = word.tf_positive, word.tf_negative, word.df, word.delta_tfidf, word.log_odds_z
        judged.append(Judged(word.word_id, polarity, origin, seeds.get(word.word_id, 0), *counts))
    return judged


def _without_names(evidence: Sequence[Evidence]) -> list[Evidence]:
    """The tagger takes a name for a common word now and then, but more often for a name. "6am" goes too."""
    as_name = {word.lemma: word.df for word in evidence if word.pos == "PROPN"}
    return [
        word
        for word in evidence
        if word.df > as_name.get(word.lemma, 0) and (word.base_polarity or not any(map(str.isdigit, word.lemma)))
    ]


def _selected(words: list[Evidence], share: float) -> set[int]:
    """Gezici et al., 3.2: the base's words with the largest delta tf-idf, of either sign."""
    known = [word for word in words if word.base_polarity is not None]
    known.sort(key=lambda word: -abs(word.delta_tfidf))
    count = math.ceil(round(share * len(known), 9))
    return {word.word_id for word in known[:count] if abs(word.delta_tfidf) > 1e-9}


def _seeds(words: list[Evidence]) -> dict[int, int]:
    ranked = sorted(words, key=lambda word: word.seed_score)
    negative = {word.word_id: -1 for word in ranked[:SEEDS_PER_CLASS] if word.seed_score < -1e-9}
    return negative | {word.word_id: 1 for word in ranked[-SEEDS_PER_CLASS:] if word.seed_score > 1e-9}
