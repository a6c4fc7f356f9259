"""The part of `check` that reads every token, on which SQL would spend several times as long.

A document's checksum is a sum over its words, of a hash of the word times a mix of its counts. So it follows from the
sentences' tokens without counting them as a load does.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.store.binary import array_elements, numbers
from sentidb.store.database import Connection
from sentidb.store.packed_terms import SELECT_TERMS, unpack_terms

# Its review, sign, corpus and language; its sentences, tokens and checksum.
Document = tuple[Any, ...]
Integers = NDArray[np.int64]

_PER_TOKEN, _PER_SENTENCE, _PER_NEGATION = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85
_COUNT = (1 << 21) - 1

_TERMS = """
    select string_agg(int4send(term_id), ''), string_agg(int4send(word_id), '')
    from sentidb_store.terms join sentidb_store.words using (word_id)
"""
_SIZES_AND_VALUES = (
    "string_agg(int4send(coalesce(cardinality({0}), 0)), ''), string_agg(array_send(nullif({0}, '{{}}')), '')"
)
# A sentence or document whose arrays cannot be read together is left out, so that the two differ.
_SENTENCES = f"""
    select
        review_id, sign, corpus_id, count(*), string_agg(array_send(word_ids), ''), {SELECT_TERMS},
        {_SIZES_AND_VALUES.format("negated_at")}
    from sentidb_store.sentences
    where review_id = any(%b::bigint[]) and word_ids <> '{{}}' and array_position(word_ids, null) is null
        and get_byte(packed_terms || '\\x00', 0) between 2 and 4
        and length(packed_terms) = 1 + get_byte(packed_terms || '\\x00', 0) * cardinality(word_ids)
        and 0 < all(coalesce(negated_at, '{{}}')) and cardinality(word_ids) >= all(coalesce(negated_at, '{{}}'))
    group by review_id, sign, corpus_id
"""
_DOCUMENTS = """
    select
        review_id, sign, corpus_id, language, sentences, tokens,
        cardinality(word_ids), array_send(nullif(word_ids, '{}')),
        coalesce(cardinality(counts), 0), array_send(nullif(counts, '{}'))
    from sentidb_store.documents
    where review_id = any(%b::bigint[]) and coalesce(cardinality(counts), 0) <= cardinality(word_ids)
        and array_position(word_ids, null) is null and array_position(counts, null) is null
"""
_LANGUAGES = "select review_id, language from sentidb_store.reviews where review_id = any(%b::bigint[])"


def token_problems(connection: Connection, parts: Iterable[list[int]]) -> Counter[str]:
    """For the reviews of these parts. Call it in a snapshot."""
    connection.execute("set local enable_seqscan = off; set local max_parallel_workers_per_gather = 0")
    term_ids, word_ids = (numbers(column or b"", ">i4") for column in _rows(connection, _TERMS)[0])
    word_of = np.full(term_ids.max(initial=0) + 2, -1, dtype=np.int32)
    word_of[term_ids] = word_ids
    differing, lacking = 0, set[tuple[int, int]]()
    for review_ids in parts:
        languages = dict(_rows(connection, _LANGUAGES, review_ids))
        documents, terms, words = _from_sentences(_rows(connection, _SENTENCES, review_ids), languages)
        wrong = word_of.take(terms, mode="clip") != words
        lacking.update(zip(terms[wrong].tolist(), words[wrong].tolist(), strict=True))
        documents.subtract(_as_stored(_rows(connection, _DOCUMENTS, review_ids)))
        differing += len({document[0] for document, surplus in documents.items() if surplus})
    return +Counter(
        {
            "reviews whose words differ from those of their sentences": differing,
            "terms that the vocabulary lacks": len(lacking),
        }
    )


def _from_sentences(
    rows: list[Any], languages: dict[int, str]
) -> tuple[Counter[Document], NDArray[np.int32], NDArray[np.int32]]:
    """The documents, and each token's term and word."""
    packed_words, lengths, packed_terms, packed_negations, negated_at = (_joined(rows, at) for at in range(4, 9))
    sizes, terms = unpack_terms(lengths, packed_terms)
    words, negations = array_elements(packed_words, sizes, ">i4"), numbers(packed_negations, ">i4")
    starts = _bounds(sizes)
    negated = np.repeat(starts[:-1] - 1, negations) + array_elements(negated_at, negations, ">i2")
    in_order = np.sort(np.repeat(np.arange(len(sizes)) << 32, sizes) + words)

    amounts = _hashed(in_order.astype(np.int32))
    amounts *= _PER_TOKEN + _PER_SENTENCE * (np.diff(in_order, prepend=-1) != 0)
    amounts[negated] += _hashed(words[negated]) * _PER_NEGATION
    bounds = starts[_bounds([row[3] for row in rows])]
    found = zip(rows, np.diff(bounds).tolist(), _sums(amounts, bounds).tolist(), strict=True)
    return Counter((*row[:3], languages[row[0]], row[3], *rest) for row, *rest in found), terms, words


def _as_stored(rows: list[Any]) -> Iterator[Document]:
    sizes, counted = (np.array([row[at] for row in rows], dtype=np.int64) for at in (6, 8))
    words, bounds = array_elements(_joined(rows, 7), sizes, ">i4"), _bounds(sizes)
    counts = array_elements(_joined(rows, 9), counted, ">i8")
    has_counts = np.repeat(bounds[:-1] - _bounds(counted)[:-1], counted) + np.arange(len(counts))
    mix = np.full(len(words), _PER_TOKEN + _PER_SENTENCE)
    mix[has_counts] = (counts >> 42) * _PER_TOKEN + (counts >> 21 & _COUNT) * _PER_SENTENCE
    mix[has_counts] += (counts & _COUNT) * _PER_NEGATION
    # A word that is listed twice, or with no use, would leave the sum as it should be.
    in_order = np.sort(np.repeat(np.arange(len(sizes)) << 32, sizes) + words)
    amounts = _hashed(words) * mix + (np.diff(in_order, prepend=-1) == 0) + (mix == 0)
    return ((*row[:6], checksum) for row, checksum in zip(rows, _sums(amounts, bounds).tolist(), strict=True))


def _hashed(words: NDArray[np.int32]) -> Integers:
    spread = words.astype(np.int64) * _PER_NEGATION
    spread ^= spread >> 29
    return spread


def _bounds(sizes: Any) -> Integers:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def _sums(amounts: Integers, bounds: Integers) -> Integers:
    return np.diff(_bounds(amounts)[bounds])


def _joined(rows: list[Any], column: int) -> bytes:
    return b"".join(row[column] or b"" for row in rows)


def _rows(connection: Connection, query: str, *parameters: Any) -> list[Any]:
    return connection.execute(query, parameters, binary=True, prepare=False).fetchall()
