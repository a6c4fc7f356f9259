"""Measures a method on texts that it has not learned from."""

import numpy as np

from sentidb.errors import SentidbError
from sentidb.models.algorithm import Job
from sentidb.models.arrays import Array
from sentidb.models.classifier import Fitted, algorithm, fit, no_examples, require_two_classes
from sentidb.models.inputs.examples import Examples, labelled_examples
from sentidb.models.metrics import scores
from sentidb.models.settings import Settings
from sentidb.rows import Row
from sentidb.store.corpora import find_corpus

DEFAULT_FOLDS = 5
MOST_FOLDS = 100
_MOST_FOR_QUICK_CHECK = 10_000


def evaluate(
    job: Job,
    settings: Settings,
    *,
    test: str | None,
    folds: int | None,
    leave_one_out: bool,
    balanced: bool,
) -> Row:
    if (test is not None) + (folds is not None) + leave_one_out > 1:
        raise SentidbError("Choose one of --test, --folds and --leave-one-out.")
    if folds is not None and not 2 <= folds <= MOST_FOLDS:
        raise SentidbError(f"--folds must be between 2 and {MOST_FOLDS}, not {folds}.")

    connection, name = job.database[0], job.database[1].name

    def read(corpus: str) -> Examples:
        examples = labelled_examples(connection, find_corpus(connection, corpus), settings)
        return examples.balanced() if balanced and len(examples) else examples

    examples = read(name)
    if test is None and not len(examples):
        raise no_examples(settings, examples, "test on")
    if test is None and settings.declared.needs_labels:
        require_two_classes(settings, examples)
    details: Row
    if test is not None:
        tested = read(test)
        if not len(tested):
            raise SentidbError(f'"{test}" has no reviews with a class for --task {settings.task} to test on.')
        seen = np.isin(examples.fingerprints, tested.fingerprints) & (np.diff(examples.documents.bounds) > 0)
        if settings.declared.needs_labels and seen.any() and np.isin(examples.fingerprints, tested.fingerprints).all():
            raise SentidbError(
                f'Every text of "{name}" is in "{test}" too, which leaves none to learn from. Use --folds.'
            )
        decisions = fit(job, settings, examples.take(~seen)).classifier.decide(job, tested.documents)
        truth, guessed, informed = tested.target, decisions.value, decisions.informed
        details = {"scheme": "test", "test": test, "overlap": int(seen.sum())}
    elif leave_one_out:
        truth, (guessed, informed) = examples.target, _leave_one_out(job, settings, examples)
        details = {"scheme": "leave-one-out"}
    else:
        folds = folds or DEFAULT_FOLDS
        truth, (guessed, informed) = examples.target, _cross_validate(job, settings, examples, folds)
        details = {"scheme": "folds", "folds": folds}
    return (
        {"corpus": name, "method": settings.method, "task": settings.task, "options": settings.options}
        | details
        | scores(connection, settings, truth, guessed)
        | {"no_evidence": int((~informed).sum())}
    )


def quick_check(job: Job, fitted: Fitted) -> tuple[Array, Array]:
    """True and guessed classes for a model's record, at no more cost than training it. Empty if too few."""
    settings, examples, held_out = fitted.classifier.settings, fitted.examples, fitted.fit.held_out
    if held_out:
        return examples.target[held_out.numbers], held_out.decisions.value
    if decisions := algorithm(settings, job).without_each(examples):
        return examples.target, decisions.value
    sample = examples.take(examples.folds(len(examples) // _MOST_FOR_QUICK_CHECK + 1) == 0)
    held = sample.folds(DEFAULT_FOLDS) == 0
    training, tested = sample.take(~held), sample.take(held)
    if not np.isin(examples.target, training.target).all():
        return examples.target[:0], examples.target[:0]
    return tested.target, fit(job, settings, training).classifier.decide(job, tested.documents).value


def _cross_validate(job: Job, settings: Settings, examples: Examples, folds: int) -> tuple[Array, Array]:
    fold = examples.folds(folds)
    guessed, informed = np.zeros_like(examples.target), np.zeros(len(examples), dtype=np.bool_)
    for number in np.unique(fold):
        held = fold == number
        training = examples.take(~held)
        if len(np.unique(training.target)) < 2 and settings.declared.needs_labels:
            raise SentidbError(
                f'"{examples.name}" is too small to evaluate: that takes two different texts of each class.'
            )
        decisions = fit(job, settings, training).classifier.decide(job, examples.take(held).documents)
        guessed[held], informed[held] = decisions.value, decisions.informed
    return guessed, informed


def _leave_one_out(job: Job, settings: Settings, examples: Examples) -> tuple[Array, Array]:
    if decisions := algorithm(settings, job).without_each(examples):
        return decisions.value, decisions.informed
    if len(examples) > MOST_FOLDS:
        raise SentidbError(
            f"{settings.method} would have to train {len(examples):,} times for --leave-one-out, and the limit "
            f"is {MOST_FOLDS}. Use --folds, or --method rmi or pmi, which only subtract counts."
        )
    return _cross_validate(job, settings, examples, len(examples))
