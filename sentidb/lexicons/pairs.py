"""The adjectives whose sign depends on their noun."""

from collections import defaultdict
from typing import NamedTuple

from sentidb.lexicons.adaptation import polarity_of
from sentidb.lexicons.learning import Learned
from sentidb.store.database import Connection

LEAST_BITS = 1.0
# A large corpus offers many more pairs that could be chance, so it must meet the stricter z.
LEAST_Z, STRICTEST_Z, Z_PER_DF = 1.2, 2.5, 0.3


class Pair(NamedTuple):
    adjective_id: int
    noun_id: int
    polarity: float
    sentences_positive: int
    sentences_negative: int


# Negated uses would make "not clean" a sense of "clean".
_PAIRS = """
    select
        adjective_id, noun_id, positive, negative,
        sentidb.cmi(positive, negative, n.sentences_positive, n.sentences_negative, t.sentences_positive, t.sentences_negative)
        - sentidb.cmi(negative, positive, n.sentences_negative, n.sentences_positive, t.sentences_negative, t.sentences_positive),
        sentidb.log_odds_z(positive, negative, n.sentences_positive, n.sentences_negative),
        sentidb.log_odds_z(positive, negative, t.sentences_positive, t.sentences_negative)
    from (
        select
            corpus_id, adjective_id, noun_id,
            sentences_positive - negated_positive as positive, sentences_negative - negated_negative as negative
        from sentidb_store.pair_counts
    ) as p
    join sentidb_store.word_counts as n on n.corpus_id = p.corpus_id and n.word_id = noun_id
    join sentidb_store.words as w using (word_id)
    join sentidb_store.class_counts as t on t.corpus_id = p.corpus_id and t.language = w.language
    where p.corpus_id = %s and w.language = %s and positive + negative >= %s
    order by adjective_id, noun_id
"""


def ambiguous_pairs(connection: Connection, corpus_id: int, learned: Learned) -> list[Pair]:
    """The telling pairs of each adjective that has some of either sign.

    A pair tells if it leans the same way against its noun's other sentences as against all sentences.
    """
    common = {word.word_id for word in learned.words}
    by_adjective = defaultdict(list)
    for language, min_df in learned.min_df.items():
        least_z = max(LEAST_Z, min(STRICTEST_Z, Z_PER_DF * min_df))
        rows = connection.execute(_PAIRS, [corpus_id, language, max(2, min_df // 2)], prepare=False)
        for adjective, noun, positive, negative, bits, z_given_noun, z in rows:
            if bits is None or z_given_noun is None or not {adjective, noun} <= common:
                continue
            sign = 1 if bits > 0 else -1
            if abs(bits) >= LEAST_BITS and min(sign * z_given_noun, sign * z) >= least_z:
                by_adjective[adjective].append(Pair(adjective, noun, polarity_of(bits), positive, negative))
    return [
        pair
        for pairs in by_adjective.values()
        if len({pair.polarity > 0 for pair in pairs}) == 2
        for pair in pairs
    ]
