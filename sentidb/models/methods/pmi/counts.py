"""Counts of sentences, and the bits that the database's own formulas make of them."""

from typing import NamedTuple

import numpy as np

from sentidb.models.arrays import Array, as_sql, changes
from sentidb.models.inputs.documents import mix
from sentidb.store.database import Connection

_BITS = """
    select
        coalesce(sentidb.pmi(word_p, word_n, all_p, all_n) - sentidb.pmi(word_n, word_p, all_n, all_p), 0),
        coalesce(
            sentidb.cmi(pair_p, pair_n, noun_p, noun_n, all_p, all_n)
            - sentidb.cmi(pair_n, pair_p, noun_n, noun_p, all_n, all_p),
            0
        )
    from unnest({}) with ordinality as counts (word_p, word_n, pair_p, pair_n, noun_p, noun_n, all_p, all_n, place)
    order by place
""".format(", ".join(["%s::float8[]"] * 8))


class Uses(NamedTuple):
    """What is counted, and the sentence in which each use stands."""

    keys: Array
    sentences: Array


def tally(uses: Uses, sign: Array) -> tuple[Array, Array]:
    """The distinct keys, and in how many positive and negative sentences each stands."""
    order = np.argsort(uses.keys, kind="stable")
    keys, sentences = uses.keys[order], uses.sentences[order]
    new = changes(keys)
    once = new | changes(sentences)
    number, signs = (np.cumsum(new) - 1)[once], sign[sentences[once]]
    return keys[new], np.column_stack([np.bincount(number[signs == side], minlength=new.sum()) for side in (1, -1)])


def bits(connection: Connection, counts: Array) -> Array:
    """PMI and CMI with the positive class less that with the negative.

    A row of `counts` has the positive and negative sentences of a word, its pair, its noun and its language.
    """
    hashes = np.zeros(len(counts), dtype=np.uint64)
    for column in counts.T:
        hashes = mix(hashes + column.astype(np.uint64))
    _, distinct, row = np.unique(hashes, return_index=True, return_inverse=True)
    found = connection.execute(_BITS, [as_sql(column) for column in counts[distinct].T], binary=True).fetchall()
    return np.array(found).reshape(-1, 2)[row].T
