"""The vocabulary's ids for a batch. A process remembers those that it has asked for."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, TypeVar
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from sentidb.store import vocabulary
from sentidb.store.database import Connection
from sentidb.text.analysis import Term

MAX_CACHED = 50_000  # of each kind

Entry = TypeVar("Entry", bound=Hashable)


class Ids:
    """It adds what is new to the vocabulary, so use it outside a transaction."""

    def __init__(self, connection: Connection, run: UUID) -> None:
        self._connection, self._caches = connection, _caches(run)

    def of_terms(self, language: str, terms: Sequence[Term]) -> NDArray[np.int32]:
        """A row of word id and term id for each term."""

        def both_in_64_bits(connection: Connection, new: list[Term]) -> list[int]:
            words = vocabulary.word_ids(connection, [(language, lemma, pos) for _, lemma, pos, _ in new])
            forms = [(word, form, tag) for word, (form, _, _, tag) in zip(words, new, strict=True)]
            both = np.array([words, vocabulary.term_ids(connection, forms)], dtype=np.int32)
            return list(both.T.ravel().view(np.int64).tolist())

        return self._ids(f"terms {language}", terms, both_in_64_bits).view(np.int32).reshape(-1, 2)

    def of_names(self, names: Sequence[str]) -> NDArray[np.int32]:
        return self._ids("names", names, vocabulary.name_ids).astype(np.int32)

    def of_wordings(self, wordings: Sequence[vocabulary.Wording]) -> NDArray[np.int32]:
        return self._ids("wordings", wordings, vocabulary.wording_ids).astype(np.int32)

    def _ids(
        self, kind: str, entries: Sequence[Entry], fetch: Callable[[Connection, list[Entry]], list[int]]
    ) -> NDArray[np.int64]:
        cached = self._caches[kind]
        ids = np.fromiter(map(cached.get, entries, repeat(0)), dtype=np.int64, count=len(entries))
        missing = np.flatnonzero(ids == 0)
        new = [entries[index] for index in missing.tolist()]
        ids[missing] = fetched = fetch(self._connection, new)
        if len(cached) + len(new) > MAX_CACHED:  # what is common is in this batch too
            self._caches[kind] = dict(zip(entries, ids.tolist(), strict=True))
        else:
            cached.update(zip(new, fetched, strict=True))
        return ids


@lru_cache(maxsize=1)
def _caches(run: UUID) -> dict[str, dict[Any, int]]:
    """For one run only: the next may find another database at this address."""
    return defaultdict(dict)
