"""A question, read from the signature of the function that gives its query.

    @question(shown=("aspect", "mentions"))
    def aspects(corpus: Asked, within: Slice, *, count: Count = 50) -> Query:
        '''Its help.'''
        return rows_of("aspects", corpus, slice=within, top=count)

A parameter is a `Slice`, which stands for all of `slices.FLAGS`; `Against`, which stands for them again as
`against_...`; or `Annotated` with its `Help`. One without a default is an argument of the command.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from psycopg import sql

from sentidb.errors import ParameterError
from sentidb.periods import STEPS
from sentidb.questions.parameters import Help, Parameter
from sentidb.questions.slices import FLAGS, Slice
from sentidb.rows import Row, Rows

Query = sql.Composed
Against = Slice | None  # None is the rest of the corpus

_AGAINST = "against_"
_WAYS_TO_COMPARE = (
    Parameter.of("previous", Annotated[bool, Help("Compare with the same slice in the period before.")], False),
    Parameter.of(
        "against", Annotated[Literal["others", "previous", "slice"] | None, Help("What to compare with.")], None
    ),
)


@dataclass(frozen=True)
class Question:
    function: Callable[..., Query | Rows]
    command: str = ""  # by default its name, with hyphens
    route: str = ""
    shown: tuple[str, ...] = ()  # the columns for a terminal, by default all
    sections: tuple[str, ...] = ()  # columns for each of whose values `count` rows are given, as for each place of `by`
    reordered: bool = False  # `count` chooses its rows by another order than they come in
    samples_always: bool = False  # it has no running counts to fall back on, so a sample always applies
    if_empty: str = ""  # what an answer needs, said where there is none
    result: Callable[[Rows], Any] | None = None  # what Python and --json give in place of the rows
    tidy: Callable[[Row], None] | None = None  # changes each row in a way that SQL cannot

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def declared(self) -> list[inspect.Parameter]:
        """The function's parameters after the corpus."""
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """All that an interface offers. A question's own parameter hides a slice's flag of the same name."""
        offered = list(self._own.values())
        for each in self.declared:
            if each.annotation is Slice:
                offered += [flag.prefixed("", "Slice") for name, flag in FLAGS.items() if name not in self._own]
            elif each.annotation == Against:
                offered += [replace(way, group="Second slice") for way in _WAYS_TO_COMPARE]
                offered += [flag.prefixed(_AGAINST, "Second slice") for flag in FLAGS.values()]
        return {parameter.name: parameter for parameter in offered}

    def arguments(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The function's arguments, checked, from values of `parameters`. Slices may also be given whole."""
        rest = {name: value for name, value in given.items() if value is not None}
        # SQL calls the step of a trend its period.
        if "by" in self._own and rest.get("period") in STEPS:
            rest["by"] = rest.pop("period")
        arguments = {name: each.checked(rest.pop(name, None)) for name, each in self._own.items()}
        first = Slice()
        for each in self.declared:
            if each.annotation is Slice:
                first = arguments[each.name] = _whole(each.name, rest).narrowed(**_flags(rest, ""))
            elif each.annotation == Against:
                arguments[each.name] = _second(first, each.name, rest)
        if rest:
            known = ", ".join(f"{{{name}}}" for name in self.parameters)
            raise ParameterError(f"There is no parameter {{unknown}}. There are: {known}.", unknown=min(rest))
        return arguments

    def sections_of(self, given: Mapping[str, Any]) -> list[str]:
        has_places = given.get("by") and "count" in self._own
        return ["place", *self.sections] if has_places else list(self.sections)

    @cached_property
    def _own(self) -> dict[str, Parameter]:
        return {
            each.name: Parameter.of(each.name, each.annotation, each.default)
            for each in self.declared
            if each.annotation not in (Slice, Against)
        }


def question(**options: Any) -> Callable[[Callable[..., Query | Rows]], Question]:
    """Declare a question. The options are the fields of `Question`."""

    def declare(function: Callable[..., Query | Rows]) -> Question:
        spelt = function.__name__.replace("_", "-")
        return replace(Question(function, command=spelt, route=spelt), **options)

    return declare


def _whole(name: str, rest: dict[str, Any]) -> Slice:
    given = rest.pop(name, Slice())
    if not isinstance(given, Slice):
        raise ParameterError(f'{{{name}}} must be a Slice, not "{{typed}}".', typed=given)
    return given


def _flags(rest: dict[str, Any], prefix: str) -> dict[str, Any]:
    return {name: rest.pop(prefix + name) for name in FLAGS if prefix + name in rest}


def _second(first: Slice, name: str, rest: dict[str, Any]) -> Against:
    if isinstance(rest.get(name), str):
        rest["against"] = rest.pop(name)
    previous, way = (each.checked(rest.pop(each.name, None)) for each in _WAYS_TO_COMPARE)
    is_given = name in rest or way == "slice"
    try:
        second = _whole(name, rest).narrowed(**_flags(rest, _AGAINST))
    except ParameterError as error:
        raise error.spelled(lambda flag: f"{{{_AGAINST}{flag}}}" if flag in FLAGS else f"{{{flag}}}") from None
    is_given = is_given or second != Slice()
    if previous or way == "previous":
        if is_given:
            raise ParameterError("Give either {previous}, or a second slice such as {against_item}.")
        return first.previous()
    if is_given:
        return replace(second, sample=second.sample or first.sample, language=second.language or first.language)
    if first.is_everything:
        raise ParameterError("Say which reviews to compare with the others, such as with {item} or {period}.")
    return None
