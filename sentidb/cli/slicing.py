"""The flags that choose a slice, for every command that takes one."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from sentidb.api.slices import Slice

_FLAGS = {
    "item": (str, "Only reviews of this item."),
    "period": (str, "Only this year, quarter, month or day: 2024, 2024-Q1, 2024-03, 2024-03-31."),
    "since": (str, "From the start of this year, quarter, month or day."),
    "until": (str, "To the end of this year, quarter, month or day."),
    "where": (list[str], "KEY=VALUE: only reviews with this value in a metadata column."),
    "label": (str, "Only positive, neutral or negative reviews."),
    "sample": (int, "Read at most so many reviews, for speed."),
}


def sliced(name: str, prefix: str = "", panel: str = "Slice") -> Callable[[Callable[..., None]], Any]:
    """Replace a command's parameter `name` by the flags. It gets a `Slice`, or None if no flag is given."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_slice(**arguments: Any) -> None:
            flags = {flag: arguments.pop(prefix + flag) for flag in _FLAGS}
            given = any(value is not None for value in flags.values())
            command(**arguments, **{name: Slice.from_flags(**flags) if given else None})

        kept = [entry for entry in inspect.signature(command).parameters.values() if entry.name != name]
        added = [
            inspect.Parameter(
                prefix + flag,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[kind | None, typer.Option(help=text, rich_help_panel=panel)],
            )
            for flag, (kind, text) in _FLAGS.items()
        ]
        with_slice.__signature__ = inspect.Signature(kept + added)  # type: ignore[attr-defined]
        with_slice.__annotations__ = {entry.name: entry.annotation for entry in kept + added}
        return with_slice

    return decorate
