"""A method with its weights: how one is fitted, and the weights as bytes."""

import io
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

import numpy as np

from sentidb.errors import SentidbError
from sentidb.models.algorithm import Algorithm, Decisions, Fit, Job, Weights
from sentidb.models.arrays import Array
from sentidb.models.inputs.documents import Documents
from sentidb.models.inputs.examples import Examples
from sentidb.models.methods import PACKAGES
from sentidb.models.settings import Settings


@dataclass(frozen=True)
class Classifier:
    settings: Settings
    languages: list[str]  # the commonest first
    weights: Weights

    @property
    def classes(self) -> Array:
        """Those that it gives probabilities of."""
        return self.weights["classes"] if self.settings.declared.gives_probabilities else np.zeros(0, dtype=np.int64)

    def decide(self, job: Job, documents: Documents, explain: bool = False) -> Decisions:
        decisions = algorithm(self.settings, job).decide_all(self.weights, documents, explain)
        return _within(self.languages, documents, decisions)


class Fitted(NamedTuple):
    classifier: Classifier
    examples: Examples  # those that it could learn from
    fit: Fit


def algorithm(settings: Settings, job: Job) -> Algorithm:
    made: Algorithm = import_module(f"{PACKAGES[settings.method]}.algorithm").ALGORITHM(settings, job)
    return made


def fit(job: Job, settings: Settings, examples: Examples) -> Fitted:
    examples = examples.take(np.diff(examples.documents.bounds) > 0)
    if settings.declared.needs_labels:
        require_two_classes(settings, examples)
    method = algorithm(settings, job)
    found = method.fit(examples)
    if found.decided:
        found = found._replace(decided=_within(found.languages, examples.documents, found.decided))
    return Fitted(Classifier(settings, found.languages, method.ready(found.weights)), examples, found)


def untrained(job: Job, settings: Settings) -> Classifier:
    """Of a method that needs no training."""
    return fit(job, settings, Examples.none()).classifier


def opened(job: Job, settings: Settings, languages: list[str], packed: bytes) -> Classifier:
    """From weights as the database has them."""
    return Classifier(settings, languages, algorithm(settings, job).ready(unpack(packed)))


def pack(weights: Weights) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **weights)
    return buffer.getvalue()


def unpack(data: bytes) -> Weights:
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def _within(languages: list[str], documents: Documents, decisions: Decisions) -> Decisions:
    """What a model makes of a language that it has not learned is no evidence."""
    return decisions._replace(informed=decisions.informed & np.isin(documents.language, languages))


def require_two_classes(settings: Settings, examples: Examples) -> None:
    classes = np.unique(examples.target).tolist()
    if len(classes) > 1:
        return
    if classes:
        kind = settings.class_name(classes[0]) + "-star" * (settings.task == "stars")
        raise SentidbError(
            f'Training needs two classes, but "{examples.name}" gives only {kind} reviews to learn from.'
        )
    raise no_examples(settings, examples, "learn from")


def no_examples(settings: Settings, examples: Examples, purpose: str) -> SentidbError:
    wanted, flags = ("stars", "--rating") if settings.task == "stars" else ("a class", "--rating or --label")
    return SentidbError(
        f'"{examples.name}" has no English or German reviews with {wanted} for --task {settings.task} to {purpose}. '
        f"Load some, naming the column with {flags}. Without any, `sentidb classify` and `sentidb label` still work."
    )
