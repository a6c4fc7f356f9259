"""Rows of the `documents` table, from the arrays that a worker has anyway. SQL's `documents_of` gives the same."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.analysis.copying import SIGN_FIELDS, array_fields, text_field
from sentidb.text.analysis import Analysis
from sentidb.text.arrays import Numbers

COPY_DOCUMENTS = """
    copy sentidb_store.documents (review_id, corpus_id, tokens, sentences, sign, language, word_ids, counts)
    from stdin (format binary)
"""
# The number of fields, then the first four, each after its length.
_SCALARS = struct.Struct(">h iq ii ii ii")
_USED_ONCE = (1 << 42) + (1 << 21)

Owner = tuple[int, str | None]  # a review's id, and a label


class Documents(NamedTuple):
    owners: list[Owner]
    of_sentence: Numbers
    word_ids: NDArray[np.int32]  # the distinct words of them all, in order
    # The rest have an entry for each word of each document, in that order.
    document: Numbers
    word: Numbers  # its index in `word_ids`
    tokens: Numbers
    sentences: Numbers
    negated: Numbers


def documents_of(owners: Sequence[Owner], analysis: Analysis, word_ids: NDArray[np.int32]) -> Documents:
    """`owners` has an entry for each passage, and `word_ids` one for each term."""
    numbers: dict[Owner, int] = {}
    of_passage = np.array([numbers.setdefault(owner, len(numbers)) for owner in owners], dtype=np.int64)
    of_sentence = of_passage[analysis.sentences.passage]
    sentence = np.repeat(np.arange(len(of_sentence)), np.diff(analysis.sentences.bounds))
    distinct, word_of_term = np.unique(word_ids, return_inverse=True)

    # One number for each token, since numbers sort many times faster than their places do.
    bits = len(of_sentence).bit_length() + 1
    keys = of_sentence[sentence] * len(distinct) + word_of_term[analysis.term]
    tokens = np.sort(keys << bits | sentence << 1 | analysis.negated)
    starts = np.flatnonzero(np.diff(tokens >> bits, prepend=-1))
    document, word = np.divmod(tokens[starts] >> bits, len(distinct))
    return Documents(
        list(numbers),
        of_sentence,
        distinct,
        document,
        word,
        tokens=np.diff(starts, append=len(tokens)),
        sentences=np.add.reduceat(np.diff(tokens >> 1, prepend=-1) != 0, starts, dtype=np.int64),
        negated=np.add.reduceat(tokens & 1, starts),
    )


def document_rows(corpus_id: int, language: str, documents: Documents) -> list[bytes]:
    owner, words = documents.document, documents.word_ids[documents.word]
    counts = (documents.tokens << 42) + (documents.sentences << 21) + documents.negated
    once, everyone = counts == _USED_ONCE, np.arange(len(documents.owners) + 1)
    fields = zip(
        documents.owners,
        np.bincount(owner, documents.tokens, len(documents.owners)).astype(np.int64).tolist(),
        np.bincount(documents.of_sentence, minlength=len(documents.owners)).tolist(),
        array_fields(np.sort(2 * owner + once << 32 | words).astype(np.int32), np.searchsorted(owner, everyone)),
        array_fields(counts[~once], np.searchsorted(owner[~once], everyone)),
        strict=True,
    )
    code, rows = text_field(language), list[bytes]()
    for (review_id, label), tokens, size, *arrays in fields:
        if size:
            rows += (
                _SCALARS.pack(8, 8, review_id, 4, corpus_id, 4, tokens, 4, size),
                SIGN_FIELDS[label],
                code,
                *arrays,
            )
    return rows
