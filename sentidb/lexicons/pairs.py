"""The adjectives whose sign depends on their noun."""

import math
from collections import defaultdict
from typing import NamedTuple

from psycopg.types.json import Jsonb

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
        language, adjective_id, noun_id, positive, negative,
        sentidb.leaning(positive, negative, all_positive, all_negative),
        sentidb.log_odds_z(positive, negative, noun_positive, noun_negative),
        sentidb.log_odds_z(positive, negative, all_positive, all_negative)
    from sentidb_store.plain_pairs
    where corpus_id = %(corpus_id)s and positive + negative >= %(fewest)s
        and positive + negative >= (%(least)s ->> language)::integer
        and adjective_id not in (
            select word_id
            from sentidb_store.plain_adjectives join sentidb_store.words using (language, lemma)
        )
    order by adjective_id, noun_id
"""


def ambiguous_pairs(connection: Connection, corpus_id: int, learned: Learned) -> list[Pair]:
    """The telling pairs of each adjective that has some of either sign.

    A pair tells if it leans clearly, and not merely because its noun does.
    """
    common = {word.word_id for word in learned.words}
    strong = {
        classes.language: max(1.0, min(2.5, math.log10(classes.documents / 25)))
        for classes in learned.classes
        if classes.has_both
    }
    least = {language: max(2, learned.min_df[language] // 2) for language in strong}
    rows = connection.execute(
        _PAIRS, {"corpus_id": corpus_id, "least": Jsonb(least), "fewest": min(least.values())}, prepare=False
    )
    by_adjective = defaultdict(list)
    for language, adjective, noun, positive, negative, bits, z_given_noun, z in rows:
        sign = 1 if bits > 0 else -1
        tells = min(sign * z, sign * (z_given_noun or 0) + 1) >= strong[language]
        if tells and abs(bits) >= LEAST_BITS and {adjective, noun} <= common:
            by_adjective[adjective].append(Pair(adjective, noun, polarity_of(bits, z), positive, negative))
    return [
        pair
        for pairs in by_adjective.values()
        if len({pair.polarity > 0 for pair in pairs}) == 2
        for pair in pairs
    ]
