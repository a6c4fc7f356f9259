"""What a method says of itself. It imports nothing heavy, since every command reads it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sentidb.errors import require

TASKS = ("binary", "three", "stars")

# What a method reads beside forms and sentence bounds. "lexicon" is the corpus's, learned from its stored labels.
Input = Literal["tags", "opinions", "texts", "lexicon"]
# From an option's flag and the value given to the value that a model stores. It raises if the value is wrong.
Check = Callable[[str, Any], Any]


@dataclass(frozen=True)
class Method:
    name: str
    tasks: tuple[str, ...] = TASKS
    reads: tuple[Input, ...] = ()
    options: Mapping[str, Check] = field(default_factory=dict)
    needs_labels: bool = True
    needs_training: bool = True  # if not, it classifies without a stored model
    gives_probabilities: bool = False


def any_text(flag: str, given: Any) -> str:
    return str(given)


def one_of(allowed: Sequence[str]) -> Check:
    def check(flag: str, given: str) -> str:
        require(flag, given, allowed)
        return given

    return check


def entries(given: str | Sequence[Any]) -> list[str]:
    """Of a list, or of a text with commas."""
    return [str(entry).strip().lower() for entry in (given.split(",") if isinstance(given, str) else given)]
