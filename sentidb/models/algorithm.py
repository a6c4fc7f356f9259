"""What a method implements, and what it gets and gives."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentidb.errors import SentidbError
from sentidb.models.arrays import Array
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.settings import Settings
from sentidb.models.threads import in_threads
from sentidb.progress import Progress, quietly
from sentidb.store.corpora import Corpus, analysed_languages
from sentidb.store.database import Connection

Weights = dict[str, Array]

# Small enough that a part's arrays stay in the processor's cache.
_TOKENS_AT_ONCE = 250_000
# A stray review does not teach a model its language.
_LANGUAGE_EXAMPLES, _LANGUAGE_SHARE = 50, 0.02
_TIE = 1e-9


@dataclass(frozen=True)
class Job:
    """What surrounds a method's work. An exported model has none of it."""

    connection: Connection | None = None
    corpus: Corpus | None = None
    lexicon_version_id: int | None = None  # a published version to rest on
    journal: Path | None = None  # keeps costly results, so that a job that was killed resumes
    progress: Progress = quietly

    @property
    def database(self) -> tuple[Connection, Corpus]:
        if self.connection is None or self.corpus is None:
            raise SentidbError("This method learns only from a corpus. Use `warehouse.estimator`.")
        return self.connection, self.corpus


class Decisions(NamedTuple):
    """The first four have a value or a row for each document. The rest, if asked for, have one for each token."""

    value: Array  # the class; a guess where there is no evidence
    score: Array  # from -1 to 1
    informed: Array  # whether there was evidence
    probabilities: Array  # of the classes in ascending order; no columns where the method gives none
    credit: Array = np.zeros(0)  # how far it pushed towards positive
    phrase: Array = np.zeros(0, dtype=np.int8)  # its place in a phrase that can be shown; see `phrases`


class HeldOut(NamedTuple):
    """Some examples, each decided without having been learned from."""

    numbers: Array
    decisions: Decisions


class Fit(NamedTuple):
    weights: Weights
    languages: list[str]  # those that it can judge, the commonest first
    held_out: HeldOut | None = None  # if fitting checked itself along the way
    decided: Decisions | None = None  # what `decide` gives for the examples, if fitting found that along the way


class Algorithm(ABC):
    def __init__(self, settings: Settings, job: Job) -> None:
        self.settings = settings
        self.job = job

    @abstractmethod
    def fit(self, examples: Examples) -> Fit: ...

    @abstractmethod
    def decide(self, weights: Weights, documents: Documents, explain: bool) -> Decisions: ...

    def decide_all(self, weights: Weights, documents: Documents, explain: bool) -> Decisions:
        """For any number of documents."""
        cuts = documents.cuts(_TOKENS_AT_ONCE)
        if len(cuts) == 1:
            return self.decide(weights, documents, explain)
        parts = in_threads(lambda chosen: self.decide(weights, documents.take(chosen), explain), cuts)
        return Decisions(*map(np.concatenate, zip(*parts, strict=True)))

    def ready(self, weights: Weights) -> Weights:
        """Stored weights, with whatever `decide` needs that only the database can derive from them."""
        return weights

    def without_each(self, examples: Examples) -> Decisions | None:
        """Leave-one-out, where that takes no training for each example."""
        if self.settings.declared.needs_labels:
            return None
        return self.decide_all(self.fit(examples).weights, examples.documents, False)

    def word_ids(self, weights: Weights) -> Iterable[int]:
        """The words of the database's vocabulary that the weights speak of."""
        return ()

    def warm_up(self) -> None:  # noqa: B027
        """Slow imports, which can run while the examples are read."""

    def likeliest_first(self, languages: Collection[str]) -> list[str]:
        """A text whose language is unclear is taken to be in a model's first, so the corpus's own lead."""
        usual = analysed_languages(*self.job.database) if self.job.corpus else []
        return list(dict.fromkeys([*(code for code in usual if code in languages), *languages]))

    @property
    def connection(self) -> Connection:
        return self.job.database[0]


def learned_languages(examples: Examples) -> list[str]:
    enough = min(_LANGUAGE_EXAMPLES, _LANGUAGE_SHARE * len(examples))
    return [code for code, size in Counter(examples.documents.language.tolist()).most_common() if size >= enough]


def by_margin(margin: Array) -> Decisions:
    """Positive above 0, and otherwise negative. A tie is no evidence."""
    # With the margin as log2 of the odds, this is the one class's share less the other's.
    score = np.tanh(margin * np.log(2) / 2)
    return Decisions(np.where(margin > _TIE, 1, -1), score, np.abs(margin) > _TIE, np.zeros((len(margin), 0)))


def by_probability(task: str, classes: Array, probabilities: Array, informed: Array) -> Decisions:
    score = probabilities @ ((classes - 3) / 2 if task == "stars" else classes)
    return Decisions(classes[probabilities.argmax(axis=1)], score, informed, probabilities)
