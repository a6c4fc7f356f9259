"""Labelled texts from a corpus, and ways to divide them that keep equal texts together."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sentidb.errors import SentidbError
from sentidb.models.arrays import Array
from sentidb.models.documents import Documents
from sentidb.models.settings import SIGNS, Settings
from sentidb.models.stored import read_documents
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

# A larger corpus is sampled down to these, which bound memory at a few gigabytes.
MOST_TOKENS = 40_000_000
MOST_EXAMPLES = 1_000_000


@dataclass(frozen=True)
class Examples:
    corpus: Corpus
    documents: Documents
    review_ids: Array
    target: Array  # the class
    stars: Array  # rounded; 0 where there are none
    are_sentences: bool = False

    def __len__(self) -> int:
        return len(self.target)

    def take(self, chosen: Array) -> "Examples":
        """Those for which the mask holds."""
        if chosen.all():
            return self
        documents = self.documents.take(np.flatnonzero(chosen))
        review_ids, target, stars = self.review_ids[chosen], self.target[chosen], self.stars[chosen]
        return Examples(self.corpus, documents, review_ids, target, stars, self.are_sentences)

    @cached_property
    def fingerprints(self) -> Array:
        return self.documents.fingerprints()

    @cached_property
    def order(self) -> Array:
        """An order that owes nothing to how the corpus was loaded. A solver's result depends on its order."""
        return np.lexsort((self.stars, self.target, self.fingerprints))

    def folds(self, count: int) -> Array:
        """Each example's fold. Classes are spread evenly, and the same texts always get the same folds."""
        texts, first = np.unique(self.fingerprints[self.order], return_index=True)
        fold = np.empty(len(texts), dtype=np.int64)
        fold[np.argsort(self.target[self.order[first]], kind="stable")] = np.arange(len(texts)) % count
        return fold[np.searchsorted(texts, self.fingerprints)]

    def balanced(self) -> "Examples":
        """As many of each class as the smallest has."""
        order = self.order
        classes, sizes = np.unique(self.target, return_counts=True)
        chosen = np.zeros(len(self), dtype=np.bool_)
        for value in classes:
            chosen[order[self.target[order] == value][: sizes.min()]] = True
        return self.take(chosen)


def require_analysed(corpus: Corpus) -> None:
    if corpus.analyser_version is None:
        raise SentidbError(
            f'"{corpus.name}" is in the middle of a reanalysis. Let `sentidb reanalyse {corpus.name}` finish first.'
        )


def review_rows(connection: Connection, corpus: Corpus) -> list[tuple[Any, ...]]:
    """Each review's id, language, label and rounded stars (0 for none), in the order of ids."""
    return connection.execute(
        "select review_id, language, label, coalesce(floor(stars + 0.5), 0)::integer"
        " from sentidb_store.reviews where corpus_id = %s order by review_id",
        [corpus.corpus_id],
    ).fetchall()


def labelled_examples(connection: Connection, corpus: Corpus, settings: Settings) -> Examples:
    """The reviews that have a class in the task; or the sentences, where only they have labels."""
    require_analysed(corpus)
    rows = review_rows(connection, corpus)
    by_sentence = not any(row[2] for row in rows) and settings.task == "binary"
    if settings.task == "stars":
        rows = [row for row in rows if row[3]]
    elif not by_sentence:
        rows = [row for row in rows if row[2] and (SIGNS[row[2]] or settings.task == "three")]
    rows = [rows[place] for place in _sample(len(rows), _most_reviews(connection, corpus))]
    review_ids, stars = (np.array([row[column] for row in rows], dtype=np.int64) for column in (0, 3))
    documents = read_documents(connection, review_ids, np.array([row[1] for row in rows]), settings.tagged)
    if by_sentence:
        review_ids = np.repeat(review_ids, np.diff(documents.bounds))
        sentences = Examples(corpus, documents.by_sentence(), review_ids, documents.sign, 0 * review_ids, True)
        labelled = np.flatnonzero(documents.sign)
        return sentences.take(np.isin(np.arange(len(sentences)), labelled[_sample(len(labelled), MOST_EXAMPLES)]))
    target = stars if settings.task == "stars" else np.array([SIGNS[row[2]] for row in rows], dtype=np.int64)
    return Examples(corpus, documents, review_ids, target, stars)


def _most_reviews(connection: Connection, corpus: Corpus) -> int:
    tokens_each = scalar(
        connection,
        "select tokens::float8 / nullif(reviews, 0) from sentidb.corpora where corpus = %s",
        [corpus.name],
    )
    return min(MOST_EXAMPLES, int(MOST_TOKENS / (tokens_each or 1)))


def _sample(count: int, most: int) -> Array:
    return np.sort(np.random.default_rng(0).permutation(count)[:most])
