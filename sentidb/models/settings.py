"""What to train: a method, a task and the method's options. It imports nothing heavy."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypedDict

from sentidb.errors import SentidbError

METHODS = ("ngram", "sentence-features", "rmi", "pmi", "dictionary")
TASKS = ("binary", "three", "stars")
SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
LABELS = {sign: label for label, sign in SIGNS.items()}

WORD_CLASSES = ("adjectives", "adverbs", "verbs", "nouns", "smileys")
SENTENCE_KINDS = ("subjective", "pure", "non-irrealis")
NEGATIONS = ("swap", "separate")
FEATURE_COUNT = 24

_METHODS_OF_OPTION = {
    "base": ("sentence-features", "dictionary"),
    "words": ("rmi", "pmi"),
    "negation": ("rmi", "pmi"),
    "features": ("sentence-features",),
    "prune": ("sentence-features",),
    "weight": ("sentence-features",),
}


class Options(TypedDict, total=False):
    """The options of the methods. None is the method's default."""

    base: str | None  # a base lexicon's name
    words: str | Sequence[str] | None  # "all", or some of WORD_CLASSES
    negation: str | None  # swap a negated word's scores, or count it as a separate word
    features: str | Sequence[int] | None  # such as "1-3,22"
    prune: str | None  # keep only this kind of sentence
    weight: str | None  # count this kind of sentence more


@dataclass(frozen=True)
class Settings:
    method: str = "ngram"
    task: str = "binary"
    base: str | None = None
    words: tuple[str, ...] = ()
    negation: str | None = None
    features: tuple[int, ...] = ()
    prune: str | None = None
    weight: str | None = None

    @property
    def tagged(self) -> bool:
        """Whether the method needs more than forms and sentence bounds."""
        return self.method != "ngram"

    @property
    def swaps_negated(self) -> bool:
        """The paper's rule suits its adjectives. "No problem" is not the opposite of "problem"."""
        return self.negation == "swap" if self.negation else self.words in ((), ("adjectives",))

    @property
    def options(self) -> dict[str, Any]:
        return {field.name: value for field in fields(self)[2:] if (value := getattr(self, field.name))}

    def class_name(self, value: int) -> str:
        """A class is a number of stars where that is the task, and else a label's sign."""
        return str(value) if self.task == "stars" else LABELS[value]


def checked_settings(method: str, task: str, options: Mapping[str, Any]) -> Settings:
    require_one_of("method", method, METHODS)
    require_one_of("task", task, TASKS)
    if task != "binary" and method in ("rmi", "pmi", "dictionary"):
        raise SentidbError(
            f"{method} only tells positive from negative. "
            f"For --task {task}, use --method ngram or --method sentence-features."
        )
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        if name not in _METHODS_OF_OPTION:
            raise SentidbError(f'There is no option "{name}". There are: {", ".join(_METHODS_OF_OPTION)}.')
        if method not in _METHODS_OF_OPTION[name]:
            raise SentidbError(f"--{name} is for --method {' or '.join(_METHODS_OF_OPTION[name])}, not {method}.")
    for name in given.keys() & {"prune", "weight"}:
        require_one_of(name, given[name], SENTENCE_KINDS)
    if "negation" in given:
        require_one_of("negation", given["negation"], NEGATIONS)
    if "words" in given:
        given["words"] = _word_classes(given["words"])
    if "features" in given:
        given["features"] = _feature_numbers(given["features"])
    return Settings(method, task, **given)


def require_one_of(flag: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise SentidbError(f'--{flag} takes one of {", ".join(allowed)}, not "{value}".')


def _entries(value: str | Sequence[Any]) -> list[str]:
    return [str(entry).strip().lower() for entry in (value.split(",") if isinstance(value, str) else value)]


def _word_classes(value: str | Sequence[str]) -> tuple[str, ...]:
    names = _entries(value)
    for name in names:
        require_one_of("words", name, ("all", *WORD_CLASSES))
    return tuple(name for name in WORD_CLASSES if name in names or "all" in names)


def _feature_numbers(value: str | Sequence[int]) -> tuple[int, ...]:
    known = [str(number) for number in range(1, FEATURE_COUNT + 1)]
    numbers: set[int] = set()
    for entry in _entries(value):
        ends = entry.replace("f", "").split("-", 1)
        if not set(ends) <= set(known) or int(ends[0]) > int(ends[-1]):
            raise SentidbError(f'--features takes numbers from 1 to {FEATURE_COUNT}, such as 1-3,22, not "{entry}".')
        numbers.update(range(int(ends[0]), int(ends[-1]) + 1))
    return tuple(sorted(numbers))
