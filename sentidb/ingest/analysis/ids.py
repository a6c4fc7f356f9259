"""The vocabulary's ids for a batch. A process remembers those that it has asked for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from sentidb.store import vocabulary
from sentidb.store.database import Connection
from sentidb.text.analysis import Term
from sentidb.text.memo import Memo

MAX_CACHED = 100_000  # of each kind


class Ids:
    """It adds what is new to the vocabulary, so use it outside a transaction."""

    def __init__(self, connection: Connection, run: UUID) -> None:
        self._connection, self._memos = connection, _memos(run)

    def of_terms(self, language: str, terms: Sequence[Term]) -> NDArray[np.int32]:
        """A row of word id and term id for each term."""

        def both(new: list[Term]) -> NDArray[np.int32]:
            words = vocabulary.word_ids(self._connection, [(language, lemma, pos) for _, lemma, pos, _ in new])
            forms = [(word, form, tag) for word, (form, _, _, tag) in zip(words, new, strict=True)]
            return np.column_stack([_ids(words), _ids(vocabulary.term_ids(self._connection, forms))])

        return self._memos[f"terms {language}"].rows(terms, both)

    def of_names(self, names: Sequence[str]) -> NDArray[np.int32]:
        return self._memos["names"].rows(names, lambda new: _ids(vocabulary.name_ids(self._connection, new)))

    def of_wordings(self, wordings: Sequence[vocabulary.Wording]) -> NDArray[np.int32]:
        return self._memos["wordings"].rows(wordings, lambda new: _ids(vocabulary.wording_ids(self._connection, new)))


def _ids(ids: list[int]) -> NDArray[np.int32]:
    return np.array(ids, np.int32)


@lru_cache(maxsize=1)
def _memos(run: UUID) -> dict[str, Memo]:
    """For one run only: the next may find another database at this address."""
    return defaultdict(partial(Memo, MAX_CACHED))
