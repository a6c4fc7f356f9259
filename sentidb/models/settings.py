"""What to train: a method, a task and the method's options. It imports nothing heavy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from sentidb.errors import SentidbError, require
from sentidb.labels import LABELS
from sentidb.models.declaration import TASKS, Input, Method
from sentidb.models.methods import DEFAULT, METHODS

CLASSES = {"binary": [-1, 1], "three": [-1, 0, 1], "stars": [1, 2, 3, 4, 5]}


class Options(TypedDict, total=False):
    """The options of the methods. None is the method's default."""

    base: str | None  # a base lexicon's name
    words: str | Sequence[str] | None  # "all", or some word classes
    negation: str | None  # swap a negated word's scores, or count it as a separate word
    features: str | Sequence[int] | None  # such as "1-3,22"
    prune: str | None  # keep only this kind of sentence
    weight: str | None  # count this kind of sentence more
    encoder: str | None  # a pretrained model's name on the hub, or its folder


@dataclass(frozen=True)
class Settings:
    method: str = DEFAULT
    task: str = "binary"
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def declared(self) -> Method:
        return METHODS[self.method]

    @property
    def reads(self) -> tuple[Input, ...]:
        return self.declared.reads

    @property
    def reads_published_lexicon(self) -> bool:
        return "lexicon" in self.reads and "base" not in self.options

    def class_name(self, value: int) -> str:
        """A class is a number of stars where that is the task, and else a label's sign."""
        return str(value) if self.task == "stars" else LABELS[value]


def checked_settings(method: str, task: str, options: Mapping[str, Any]) -> Settings:
    require("--method", method, list(METHODS))
    require("--task", task, TASKS)
    declared = METHODS[method]
    if task not in declared.tasks:
        others = " or ".join(name for name, other in METHODS.items() if task in other.tasks)
        raise SentidbError(f"{method} only tells positive from negative. For --task {task}, use --method {others}.")
    checked = {}
    for name, value in options.items():
        if value is None:
            continue
        if name not in declared.options:
            if owners := [other.name for other in METHODS.values() if name in other.options]:
                raise SentidbError(f"--{name} is for --method {' or '.join(owners)}, not {method}.")
            known = sorted({option for other in METHODS.values() for option in other.options})
            raise SentidbError(f'There is no option "{name}". There are: {", ".join(known)}.')
        checked[name] = declared.options[name](f"--{name}", value)
    return Settings(method, task, {name: value for name, value in checked.items() if value})
