"""The one way in which counts change. A load brings its counts; SQL's `count_words` and `count_pairs` give the same."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from sentidb.ingest.analysis.documents import Documents
from sentidb.store.database import Connection
from sentidb.text.analysis import Analysis
from sentidb.text.arrays import Numbers

_POSITIVE, _NEGATIVE, _OTHER = range(3)
_CLASSES = {"positive": _POSITIVE, "negative": _NEGATIVE}


class Counts(NamedTuple):
    """Rows of `word_counts` and of `pair_counts`, without their corpus."""

    words: Numbers
    pairs: Numbers


def count(documents: Documents, analysis: Analysis, word_ids: NDArray[np.int32]) -> Counts:
    """`word_ids` has an entry for each term."""
    classes = np.array([_CLASSES.get(label or "", _OTHER) for _, label in documents.owners])
    return Counts(_count_words(documents, classes), _count_pairs(analysis, word_ids, classes[documents.of_sentence]))


def _count_words(documents: Documents, classes: Numbers) -> Numbers:
    tf, df, sentences, negated = (
        _by_class(documents.word, classes[documents.document], values)
        for values in (documents.tokens, None, documents.sentences, documents.negated)
    )
    return np.column_stack([documents.word_ids, tf[:, :_OTHER], df[:, :_OTHER], sentences, negated[:, :_OTHER]])


def _count_pairs(analysis: Analysis, word_ids: NDArray[np.int32], classes: Numbers) -> Numbers:
    """A pair counts once in a sentence, and as negated if any of its uses there is."""
    adjectives = np.flatnonzero(analysis.noun >= 0)
    noun_ids, adjective_ids = (word_ids[analysis.term[tokens]] for tokens in (analysis.noun[adjectives], adjectives))
    keys, pair = np.unique(noun_ids.astype(np.int64) << 32 | adjective_ids, return_inverse=True)
    sentence = np.searchsorted(analysis.sentences.bounds, adjectives, side="right") - 1
    uses, use = np.unique(pair << 32 | sentence, return_inverse=True)
    negated = np.bincount(use, analysis.negated[adjectives]) > 0
    sums = (_by_class(uses >> 32, classes[uses.astype(np.int32)], values) for values in (None, negated))
    return np.column_stack([keys >> 32, keys.astype(np.int32), *sums])


def _by_class(rows: Numbers, classes: Numbers, values: NDArray[np.generic] | None) -> Numbers:
    """Sums, with a column for each class."""
    return np.bincount(3 * rows + classes, values, 3 * (rows.max(initial=-1) + 1)).astype(np.int64).reshape(-1, 3)


def record_change(
    connection: Connection,
    corpus_id: int,
    review_ids: list[int],
    direction: Literal[1, -1],
    counts: Sequence[Counts] = (),
) -> None:
    """Add stored reviews to the counts and the change log, or take them out. The corpus stays locked until commit.

    `counts` has those of each of their batches and languages. Without it, the server counts.
    """
    words = pairs = None
    if counts:
        words = _literal(corpus_id, _summed([each.words for each in counts], id_columns=1))
        pairs = _literal(corpus_id, _summed([each.pairs for each in counts], id_columns=2))
    connection.execute(
        "select sentidb_store.record_change(%s, %s::bigint[], %s, %s, %s)",
        [corpus_id, review_ids, direction, words, pairs],
    )


def _summed(parts: list[Numbers], id_columns: int) -> Numbers:
    """Rows with the same ids become one."""
    rows = np.concatenate(parts)
    keys = rows[:, 0] << 32 | rows[:, id_columns - 1]
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return np.hstack([rows[order[starts], :id_columns], np.add.reduceat(rows[order, id_columns:], starts)])


def _literal(corpus_id: int, rows: Numbers) -> str:
    """An array of records, as PostgreSQL writes it."""
    if not len(rows):
        return "{}"
    lists = orjson.dumps(np.ascontiguousarray(rows), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return f'{{"({corpus_id},' + lists[2:-2].replace("],[", f')","({corpus_id},') + ')"}'
