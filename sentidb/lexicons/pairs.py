"""The adjectives whose sign depends on their noun."""

import math
from collections import defaultdict
from typing import NamedTuple

from sentidb.lexicons.adaptation import polarity_of
from sentidb.lexicons.learning import Learned
from sentidb.store.database import Connection

LEAST_BITS = 1.0


class Pair(NamedTuple):
    adjective_id: int
    noun_id: int
    polarity: float
    sentences_positive: int
    sentences_negative: int


_PAIRS = """
    select
        adjective_id, noun_id, positive, negative,
        sentidb.leaning(positive, negative, all_positive, all_negative),
        sentidb.log_odds_z(positive, negative, noun_positive, noun_negative),
        sentidb.log_odds_z(positive, negative, all_positive, all_negative)
    from sentidb_store.plain_pairs
    where corpus_id = %s and language = %s and positive + negative >= %s
        and adjective_id not in (
            select word_id from sentidb_store.plain_adjectives join sentidb_store.words using (language, lemma)
        )
    order by adjective_id, noun_id
"""


def ambiguous_pairs(connection: Connection, corpus_id: int, learned: Learned) -> list[Pair]:
    """The telling pairs of each adjective that has some of either sign.

    A pair tells if it leans clearly, and not merely because its noun does.
    """
    common = {word.word_id for word in learned.words}
    by_adjective = defaultdict(list)
    for classes in filter(lambda classes: classes.has_both, learned.classes):
        strong = max(1.0, min(2.5, math.log10(classes.documents / 25)))
        parameters = [corpus_id, classes.language, max(2, learned.min_df[classes.language] // 2)]
        rows = connection.execute(_PAIRS, parameters, prepare=False, binary=True).fetchall()
        for adjective, noun, positive, negative, bits, z_given_noun, z in rows:
            if not {adjective, noun} <= common or abs(bits) < LEAST_BITS:
                continue
            sign = 1 if bits > 0 else -1
            if sign * z >= strong and sign * (z_given_noun or 0) >= strong - 1:
                polarity = polarity_of(bits, z)
                by_adjective[adjective].append(Pair(adjective, noun, polarity, positive, negative))
    return [
        pair
        for pairs in by_adjective.values()
        if len({pair.polarity > 0 for pair in pairs}) == 2
        for pair in pairs
    ]
