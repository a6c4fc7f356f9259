"""What all methods share: how one is fitted, what it decides, and its weights as bytes."""

import io
from collections import Counter
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple, Protocol, cast

import numpy as np

from sentidb.errors import SentidbError
from sentidb.models.arrays import Array
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.settings import Settings
from sentidb.models.threads import in_threads
from sentidb.store.corpora import analysed_languages
from sentidb.store.database import Connection

Weights = dict[str, Array]

# Small enough that a part's arrays stay in the processor's cache.
_TOKENS_AT_ONCE = 250_000
# A stray review does not teach a model its language.
_LANGUAGE_EXAMPLES, _LANGUAGE_SHARE = 50, 0.02
_MODULES = {
    "ngram": "ngram",
    "sentence-features": "gezici",
    "rmi": "saad",
    "pmi": "saad",
    "dictionary": "dictionary",
}


class Decisions(NamedTuple):
    """Each array has a value or a row for each document, but for the last."""

    value: Array  # the class; a guess where there is no evidence
    score: Array  # from -1 to 1
    informed: Array  # whether there was evidence
    probabilities: Array  # of the classes in ascending order; no columns where the method gives none
    credit: Array  # per token: how far it pushed towards positive. May be empty if not asked for


class Fit(NamedTuple):
    weights: Weights
    held_out: tuple[Array, Array] | None = None  # true and guessed classes, if fitting checked itself along the way
    decided: Decisions | None = None  # what `decide` gives for the examples, if fitting found that along the way


class Method(Protocol):
    """The functions of a method's module."""

    def fit(
        self, connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None
    ) -> Fit: ...

    def decide(
        self,
        connection: Connection,
        settings: Settings,
        weights: Weights,
        documents: Documents,
        explain: bool,
    ) -> Decisions: ...


@dataclass(frozen=True)
class Classifier:
    settings: Settings
    languages: list[str]  # the commonest first
    weights: Weights

    def decide(self, connection: Connection, documents: Documents, explain: bool = False) -> Decisions:
        method = _method(self.settings)

        def decide(chosen: Array) -> Decisions:
            return method.decide(connection, self.settings, self.weights, documents.take(chosen), explain)

        cuts = documents.cuts(_TOKENS_AT_ONCE)
        # The other methods mostly wait for their one connection.
        parts = in_threads(decide, cuts) if self.settings.method == "ngram" and len(cuts) > 1 else map(decide, cuts)
        return _within(self.languages, documents, Decisions(*map(np.concatenate, zip(*parts, strict=True))))


class Fitted(NamedTuple):
    classifier: Classifier
    examples: Examples  # those that it could learn from
    fit: Fit


def fit(
    connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None = None
) -> Fitted:
    examples = examples.take(np.diff(examples.documents.bounds) > 0)
    if settings.method == "dictionary":
        languages = analysed_languages(connection, examples.corpus)
    else:
        require_two_classes(settings, examples)
        languages = _learned_languages(examples)
    found = _method(settings).fit(connection, settings, examples, lexicon_version_id)
    if found.decided:
        found = found._replace(decided=_within(languages, examples.documents, found.decided))
    return Fitted(Classifier(settings, languages, found.weights), examples, found)


def pack(weights: Weights) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **weights)
    return buffer.getvalue()


def unpack(data: bytes) -> Weights:
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def _method(settings: Settings) -> Method:
    return cast(Method, import_module(f"sentidb.models.{_MODULES[settings.method]}"))


def _within(languages: list[str], documents: Documents, decisions: Decisions) -> Decisions:
    """What a model makes of a language that it has not learned is no evidence."""
    return decisions._replace(informed=decisions.informed & np.isin(documents.language, languages))


def _learned_languages(examples: Examples) -> list[str]:
    enough = min(_LANGUAGE_EXAMPLES, _LANGUAGE_SHARE * len(examples))
    return [code for code, size in Counter(examples.documents.language.tolist()).most_common() if size >= enough]


def require_two_classes(settings: Settings, examples: Examples) -> None:
    classes = np.unique(examples.target).tolist()
    if len(classes) > 1:
        return
    name = examples.corpus.name
    if classes:
        kind = settings.class_name(classes[0]) + "-star" * (settings.task == "stars")
        raise SentidbError(f'Training needs two classes, but "{name}" gives only {kind} reviews to learn from.')
    wanted, flags = ("stars", "--rating") if settings.task == "stars" else ("a class", "--rating or --label")
    raise SentidbError(
        f'"{name}" has no English or German reviews with {wanted} for --task {settings.task} to learn from. '
        f"Load some, naming the column with {flags}."
    )
