"""Rows of the `documents` table, from the arrays that a worker has anyway. SQL's `documents_of` gives the same."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.analysis.copying import array_fields
from sentidb.text.analysis import Analysis

COPY_DOCUMENTS = """
    copy sentidb_store.documents (review_id, corpus_id, tokens, sentences, sign, language, word_ids, counts)
    from stdin (format binary)
"""
# The number of fields, then the first four, each after its length.
_SCALARS = struct.Struct(">h iq ii ii ii")
_USED_ONCE = (1 << 42) + (1 << 21)


def document_rows(
    corpus_id: int, language: str, owners: Sequence[tuple[int, bytes]], analysis: Analysis, word_ids: NDArray[np.int32]
) -> list[bytes]:
    """`owners` has each passage's review id and the field of its sign, and `word_ids` each token's word."""
    sentences = analysis.sentences
    if not len(word_ids):
        return []
    numbers: dict[tuple[int, bytes], int] = {}
    of_passage = np.array([numbers.setdefault(owner, len(numbers)) for owner in owners], dtype=np.int64)
    of_sentence = of_passage[sentences.passage]
    sentence = np.repeat(np.arange(len(of_sentence)), np.diff(sentences.bounds))
    document = of_sentence[sentence]

    # Stable, so that a word's tokens stay in the order of their sentences.
    keys = document << 32 | word_ids
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    is_first = np.diff(keys, prepend=-1) != 0
    in_new_sentence = is_first | (np.diff(sentence[order], prepend=-1) != 0)
    starts = np.flatnonzero(is_first)
    counts = np.add.reduceat((1 << 42) + (in_new_sentence.astype(np.int64) << 21) + analysis.negated[order], starts)

    owner, words, once = keys[starts] >> 32, keys[starts].astype(np.int32), counts == _USED_ONCE
    everyone = np.arange(len(numbers) + 1)
    fields = zip(
        numbers,
        np.bincount(document, minlength=len(numbers)).tolist(),
        np.bincount(of_sentence, minlength=len(numbers)).tolist(),
        array_fields(words[np.argsort(2 * owner + once, kind="stable")], np.searchsorted(owner, everyone)),
        array_fields(counts[~once], np.searchsorted(owner[~once], everyone)),
        strict=True,
    )
    code = struct.pack(">i", len(language)) + language.encode()
    return [
        b"".join((_SCALARS.pack(8, 8, review_id, 4, corpus_id, 4, tokens, 4, size), sign, code, *arrays))
        for (review_id, sign), tokens, size, *arrays in fields
        if size
    ]
