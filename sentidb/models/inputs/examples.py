"""Labelled texts from a corpus, and ways to divide them that keep equal texts together."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from sentidb.labels import SIGNS
from sentidb.models.arrays import Array
from sentidb.models.inputs.documents import Documents, Vocabulary
from sentidb.models.inputs.given import documents_of, sentence_text
from sentidb.models.inputs.stored import read_documents, sentence_texts
from sentidb.models.settings import Settings
from sentidb.store.corpora import Corpus, require_analysed
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

# A larger corpus is sampled down to these, which bound memory at 3 GB.
MOST_TOKENS = 36_000_000
MOST_EXAMPLES = 1_000_000


@dataclass(frozen=True)
class Examples:
    name: str  # of their corpus, for messages
    documents: Documents
    review_ids: Array
    target: Array  # the class
    stars: Array  # rounded; 0 where there are none
    are_sentences: bool = False

    @staticmethod
    def none() -> "Examples":
        empty, bounds = np.zeros(0, dtype=np.int64), np.zeros(1, dtype=np.int64)
        documents = Documents(Vocabulary([], [], empty), empty.astype(str), bounds, bounds, empty, empty, empty, empty)
        return Examples("", replace(documents, texts=empty), empty, empty, empty)

    def __len__(self) -> int:
        return len(self.target)

    def take(self, chosen: Array) -> "Examples":
        """Those for which the mask holds."""
        if chosen.all():
            return self
        documents = self.documents.take(np.flatnonzero(chosen))
        review_ids, target, stars = self.review_ids[chosen], self.target[chosen], self.stars[chosen]
        return Examples(self.name, documents, review_ids, target, stars, self.are_sentences)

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


def review_rows(connection: Connection, corpus: Corpus) -> list[tuple[Any, ...]]:
    """Each review's id, language, label and rounded stars (0 for none), in the order of ids.

    A label that a model gave is no truth, and is left out.
    """
    return connection.execute(
        "select review_id, language, case when label_source <> 'model' then label end,"
        " coalesce(floor(stars + 0.5), 0)::integer from sentidb_store.reviews where corpus_id = %s order by review_id",
        [corpus.corpus_id],
    ).fetchall()


def labelled_examples(connection: Connection, corpus: Corpus, settings: Settings) -> Examples:
    """The reviews that have a class in the task; or the sentences, where only they have labels."""
    require_analysed(corpus)
    rows = review_rows(connection, corpus)
    by_sentence = not any(row[2] for row in rows) and settings.task == "binary"
    if settings.task == "stars":
        rows = [row for row in rows if row[3]]
    elif by_sentence:
        labelled = _own_labels(connection, corpus)
        rows = [row for row in rows if row[0] in labelled]
    else:
        rows = [row for row in rows if row[2] and (SIGNS[row[2]] or settings.task == "three")]
    rows = [rows[place] for place in _sample(len(rows), _most_reviews(connection, corpus))]
    review_ids, stars = (np.array([row[column] for row in rows], dtype=np.int64) for column in (0, 3))
    documents = read_documents(connection, review_ids, np.array([row[1] for row in rows]), settings.reads)
    if by_sentence:
        texts = sentence_texts(connection, review_ids) if {"texts", "opinions"} & set(settings.reads) else None
        review_ids = np.repeat(review_ids, np.diff(documents.bounds))
        # A sentence without a label of its own may have that which a model gave its review.
        sign = documents.sign * np.array([own for row in rows for own in labelled[row[0]]], dtype=np.bool_)
        documents = documents.by_sentence(texts)
        if texts is not None and "opinions" in settings.reads:
            # A sentence's own label has gone into its stored opinions.
            documents = documents_of(list(map(sentence_text, texts, documents.language)), settings.reads)
        sentences = Examples(corpus.name, documents, review_ids, sign, 0 * review_ids, True)
        polar = np.flatnonzero(sign)
        return sentences.take(np.isin(np.arange(len(sentences)), polar[_sample(len(polar), MOST_EXAMPLES)]))
    target = stars if settings.task == "stars" else np.array([SIGNS[row[2]] for row in rows], dtype=np.int64)
    return Examples(corpus.name, documents, review_ids, target, stars)


def _own_labels(connection: Connection, corpus: Corpus) -> dict[int, list[bool]]:
    """For each review that has labelled sentences, which they are."""
    rows = connection.execute(
        "select review_id, array_agg(own_label order by sentence_no) from sentidb_store.sentences"
        " where corpus_id = %s group by review_id having bool_or(own_label)",
        [corpus.corpus_id],
    )
    return dict(rows.fetchall())


def _most_reviews(connection: Connection, corpus: Corpus) -> int:
    tokens_each = scalar(
        connection,
        "select tokens::float8 / nullif(reviews, 0) from sentidb.corpora where corpus = %s",
        [corpus.name],
    )
    return min(MOST_EXAMPLES, int(MOST_TOKENS / (tokens_each or 1)))


def _sample(count: int, most: int) -> Array:
    return np.sort(np.random.default_rng(0).permutation(count)[:most])
