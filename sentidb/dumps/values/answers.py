"""Prose that comes in pieces: answers to questions, and what was liked and disliked."""

import re
from collections.abc import Iterator
from typing import Any

from sentidb.dumps.columns.names import rank, squash
from sentidb.dumps.values.cells import kind_of

SIDES = (("liked", "positive"), ("disliked", "negative"))
_QUESTION = re.compile(
    "(?:question|frage|prompt|q|topic|thema|category|kategorie|type|name|label|title|id|key)(?:text)?"
)
_ANSWER = re.compile("(?:answer|antwort|response|a|value)(?:text)?")


def side_of(question: str) -> str | None:
    """The label that a question gives its answer."""
    return next((label for role, label in SIDES if rank(question, role) is not None), None)


def holds_answers(value: Any) -> bool:
    """Not so a list of comments, which have authors or dates of their own."""
    entry = value[0] if isinstance(value, list) and value else value
    return isinstance(entry, dict) and all(rank(key, role) is None for key in entry for role in ("author", "date"))


def answers_in(value: Any) -> list[tuple[str, str]]:
    """The questions and their answers in a list of objects. Of one text in two forms, the plain one."""
    found = list(_pairs(value))
    return [pair for pair in found if "html" not in pair[0].lower()] or found


def _pairs(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        for entry in value:
            yield from _pairs(entry)
    elif isinstance(value, str):
        yield from [("", value)] if kind_of(value) == "words" else ()
    elif isinstance(value, dict):
        questions = [key for key in value if _QUESTION.fullmatch(squash(key))]
        answers = [key for key in value if key not in questions and _is_answer(key)]
        asked = " ".join(value[key] for key in questions[:1] if isinstance(value[key], str))
        for key in answers or [key for key in value if not questions]:
            yield from ((inner or asked or key, text) for inner, text in _pairs(value[key]))


def _is_answer(key: str) -> bool:
    return bool(_ANSWER.fullmatch(squash(key))) or rank(key, "text") in (0, 1)
