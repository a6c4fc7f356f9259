"""The adjectives whose sign depends on their noun."""

from collections import defaultdict
from typing import NamedTuple

from sentidb.lexicons.adaptation import least_z, polarity_of
from sentidb.lexicons.learning import Learned
from sentidb.store.database import Connection

LEAST_BITS = 1.0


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
        sentidb.cmi(positive, negative, noun_positive, noun_negative, all_positive, all_negative)
            - sentidb.cmi(negative, positive, noun_negative, noun_positive, all_negative, all_positive),
        sentidb.log_odds_z(positive, negative, noun_positive, noun_negative),
        sentidb.log_odds_z(positive, negative, all_positive, all_negative)
    from (
        select
            adjective_id, noun_id,
            p.sentences_positive - p.negated_positive as positive,
            p.sentences_negative - p.negated_negative as negative,
            n.sentences_positive as noun_positive, n.sentences_negative as noun_negative,
            t.sentences_positive as all_positive, t.sentences_negative as all_negative
        from sentidb_store.pair_counts as p
        join sentidb_store.class_counts as t using (corpus_id)
        join sentidb_store.words as w on w.word_id = noun_id and w.language = t.language
        join sentidb_store.word_counts as n using (corpus_id, word_id)
        where corpus_id = %s and t.language = %s
    ) as counted
    where positive + negative >= %s
    order by adjective_id, noun_id
"""


def ambiguous_pairs(connection: Connection, corpus_id: int, learned: Learned) -> list[Pair]:
    """The telling pairs of each adjective that has some of either sign.

    A pair tells if it leans the same way against its noun's other sentences as against all sentences.
    """
    common = {word.word_id for word in learned.words}
    by_adjective = defaultdict(list)
    for classes in filter(lambda classes: classes.has_both, learned.classes):
        parameters = [corpus_id, classes.language, max(2, learned.min_df[classes.language] // 2)]
        rows = connection.execute(_PAIRS, parameters, prepare=False, binary=True).fetchall()
        for adjective, noun, positive, negative, bits, z_given_noun, z in rows:
            if z_given_noun is None or not {adjective, noun} <= common or abs(bits) < LEAST_BITS:
                continue
            sign = 1 if bits > 0 else -1
            if min(sign * z_given_noun, sign * z) >= least_z(classes):
                polarity = polarity_of(bits, z_given_noun)
                by_adjective[adjective].append(Pair(adjective, noun, polarity, positive, negative))
    return [
        pair
        for pairs in by_adjective.values()
        if len({pair.polarity > 0 for pair in pairs}) == 2
        for pair in pairs
    ]
