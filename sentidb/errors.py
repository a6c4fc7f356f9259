"""The errors that sentidb raises on purpose. Their messages are written for the user."""

import string
from collections.abc import Callable, Sequence


class SentidbError(Exception):
    """Something that the user can put right; the message says how."""


class NotFoundError(SentidbError):
    """A corpus, word, lexicon or model that does not exist."""


class DatabaseError(SentidbError):
    """PostgreSQL refused a statement or could not be reached. The driver's error is the `__cause__`."""


class ParameterError(SentidbError):
    """A message that names parameters as `{name}`, so that each interface can spell them in its own way."""

    def __init__(self, template: str, **values: object) -> None:
        self._template, self._values = template, values
        self._names = {name for _, name, _, _ in string.Formatter().parse(template) if name} - values.keys()
        super().__init__(template.format(**{name: name for name in self._names}, **values))

    def spelled(self, spell: Callable[[str], str]) -> "ParameterError":
        names = {name: spell(name) for name in self._names} | {name: f"{{{name}}}" for name in self._values}
        return ParameterError(self._template.format(**names), **self._values)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return SentidbError, (str(self),)


def require(flag: str, given: str, allowed: Sequence[str]) -> None:
    if given not in allowed:
        raise SentidbError(f'{flag} must be one of {", ".join(allowed)}, not "{given}".')
