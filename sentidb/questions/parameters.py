"""What a question can be given, with its help and its checks, and the parameters that many questions share."""

import inspect
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args, get_origin

from sentidb.errors import ParameterError
from sentidb.periods import STEPS
from sentidb.word_classes import WORD_CLASSES

MAX_COUNT = 10**9
REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Help:
    """Describes a parameter inside `Annotated`, whose type gives the rest: int, float, bool, a `Literal`, or text."""

    text: str
    low: int | None = None
    high: int | None = None
    clean: Callable[[Any], Any] | None = None  # gives the value in its usual form, or raises ValueError("must be ...")
    argument: bool = False  # on the command line it has no flag, although it may be left out
    repeats: bool = False
    in_url: str | None = None  # its name over HTTP, where that differs


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: type
    default: Any
    help: Help
    choices: tuple[str, ...] = ()
    group: str | None = None  # the heading that it is listed under

    @classmethod
    def of(cls, name: str, annotation: Any, default: Any) -> "Parameter":
        given, described = get_args(annotation)
        kinds = (given,) if get_origin(given) is Literal else (given, *get_args(given))
        choices = tuple(choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind))
        is_text = str in kinds or bool(choices)
        kind = str if is_text else next(kind for kind in (bool, int, float) if kind in kinds)
        return cls(name, kind, default, described, choices)

    def prefixed(self, prefix: str, group: str) -> "Parameter":
        return replace(self, name=prefix + self.name, group=group)

    def checked(self, value: Any) -> Any:
        """The value in its usual form. Leaving it empty, as a form does, is leaving it out."""
        if value is None or (isinstance(value, str) and not value.strip() and not self.help.repeats):
            if self.default is REQUIRED:
                raise ParameterError(f"{{{self.name}}} is needed.")
            return self.default
        try:
            return self._cleaned(value)
        except ValueError as error:
            template = f'{{{self.name}}} {{fault}}, not "{{typed}}".'
            raise ParameterError(template, fault=error, typed=value) from None

    def _cleaned(self, value: Any) -> Any:
        if self.choices and (value := str(value).strip().lower()) not in self.choices:
            raise ValueError(f"must be one of {', '.join(self.choices)}")
        if self.kind is int and not hasattr(value, "__index__"):
            raise ValueError("must be a whole number")
        if self.help.low is not None and self.help.high is not None and not self.help.low <= value <= self.help.high:
            raise ValueError(f"must be from {self.help.low:,} to {self.help.high:,}")
        if self.help.clean:
            return self.help.clean(value)
        return self.kind(value)


def checked(name: str, annotation: Any, value: Any) -> Any:
    """Check an optional value outside a declared question."""
    return Parameter.of(name, annotation, None).checked(value)


def spelling(word: str) -> str:
    """As lemmas are stored. PostgreSQL's `lower` leaves umlauts alone in some locales."""
    return unicodedata.normalize("NFC", word).strip().lower()


def word_class(pos: str) -> str:
    if (tag := str(pos).strip().upper()) not in WORD_CLASSES:
        raise ValueError(f"must be one of {', '.join(WORD_CLASSES)}")
    return tag


def _word_classes(pos: str | Iterable[str]) -> list[str]:
    tags = [tag.strip() for tag in (pos.split(",") if isinstance(pos, str) else pos) if tag.strip()]
    return list(WORD_CLASSES) if [tag.lower() for tag in tags] == ["all"] else [word_class(tag) for tag in tags]


def _language_code(language: str) -> str:
    code = str(language).strip().lower()
    if not 2 <= len(code.partition("-")[0]) <= 3:
        raise ValueError("must be a language's code, such as en or de")
    return code


def _grouping(by: str) -> str:
    return lowered if (lowered := str(by).strip().lower()) in (*STEPS, "item", "stars") else str(by)


Count = Annotated[int, Help("How many to show.", low=1, high=MAX_COUNT)]
CountOrAll = Annotated[int | None, Help("How many to show. By default, all.", low=1, high=MAX_COUNT)]
Language = Annotated[str | None, Help("Only this language, such as en or de.", clean=_language_code)]
Word = Annotated[str, Help("The word, in any inflection or letter case.")]
WordClass = Annotated[str | None, Help("Only this word class, such as ADJ.", clean=word_class)]
WordClasses = Annotated[
    str | Iterable[str] | None,
    Help("Word classes, such as ADJ,NOUN, or all. By default, content words.", clean=_word_classes),
]
Opinion = Annotated[Literal["praise", "criticism"] | None, Help("Only where this is said of it.")]
By = Annotated[
    str | None,
    Help("Answer for each day, week, month, quarter, year, item, stars or value of a field.", clean=_grouping),
]
Step = Annotated[
    str, Help("The step: day, week, month, quarter or year; or item, stars or a field's name.", clean=_grouping)
]
Containing = Annotated[str | None, Help("Only names that contain this text.")]
