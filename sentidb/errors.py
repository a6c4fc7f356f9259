"""The errors that sentidb raises on purpose. Their messages are written for the user."""

from collections.abc import Sequence


class SentidbError(Exception):
    """Something that the user can put right; the message says how."""


class NotFoundError(SentidbError):
    """A corpus, word, lexicon or model that does not exist."""


class DatabaseError(SentidbError):
    """PostgreSQL refused a statement or could not be reached. The driver's error is the `__cause__`."""


def require(flag: str, given: str, allowed: Sequence[str]) -> None:
    if given not in allowed:
        raise SentidbError(f'{flag} must be one of {", ".join(allowed)}, not "{given}".')
