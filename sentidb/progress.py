"""How long jobs say how far they are."""

from collections.abc import Callable

# Called with a stage's name, how much of it is done, and how much there is (None while unknown).
Progress = Callable[[str, int, int | None], None]


def quietly(stage: str, done: int, total: int | None) -> None:
    """Progress that nobody watches."""
