"""The adjectives whose sign depends on their noun."""

from collections import defaultdict
from typing import NamedTuple

from psycopg.types.json import Jsonb

from sentidb.lexicons.adaptation import LEAST_G2, least_g_squared, polarity_of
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
        bits, sentidb.g_squared(positive, negative, all_positive, all_negative),
        sign(bits * (positive * noun_negative - negative * noun_positive))
            * coalesce(sentidb.g_squared(positive, negative, noun_positive, noun_negative), 0)
    from sentidb_store.plain_pairs, sentidb.leaning(positive, negative, all_positive, all_negative) as bits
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
    strong = {row.language: least_g_squared(row) for row in learned.classes if row.has_both}
    least = {language: max(2, learned.min_df[language] // 2) for language in strong}
    rows = connection.execute(
        _PAIRS, {"corpus_id": corpus_id, "least": Jsonb(least), "fewest": min(least.values())}, prepare=False
    )
    by_adjective = defaultdict(list)
    for language, adjective, noun, positive, negative, bits, g_squared, beyond_noun in rows:
        # A small corpus may know a noun only with this adjective, so the bar for `beyond_noun` starts at 0.
        tells = g_squared >= strong[language] and beyond_noun >= strong[language] - LEAST_G2
        if tells and abs(bits) >= LEAST_BITS and {adjective, noun} <= common:
            pair = Pair(adjective, noun, polarity_of(bits, g_squared), positive, negative)
            by_adjective[adjective].append(pair)
    return [
        pair for pairs in by_adjective.values() if len({pair.polarity > 0 for pair in pairs}) == 2 for pair in pairs
    ]
