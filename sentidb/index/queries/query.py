"""The parts of a parsed query."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Word:
    """One token. `by` says what its text is compared with: None is any inflection."""

    text: str
    by: Literal["lemma", "form"] | None = None
    pos: str | None = None
    prefix: bool = False
    in_phrase: bool = False  # its own spelling then matches, whatever lemma that has


@dataclass(frozen=True)
class Phrase:
    """Parts in order, each at most `within` tokens after the one before."""

    parts: tuple["Text", ...]
    within: int = 1


@dataclass(frozen=True)
class AnyOf:
    """Alternatives for one place in a sentence."""

    parts: tuple["Text", ...]


@dataclass(frozen=True)
class Pair:
    adjective: Word
    noun: Word


@dataclass(frozen=True)
class Keyword:
    field: Literal["label", "item"]
    value: str


@dataclass(frozen=True)
class Days:
    """Ordinals of dates, both included."""

    first: int
    last: int


@dataclass(frozen=True)
class And:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Not:
    part: "Query"


Text = Word | Phrase | AnyOf  # what has a place in a sentence
Query = Text | Pair | Keyword | Days | And | Or | Not


def words_of(query: Query) -> Iterator[Word]:
    match query:
        case Word():
            yield query
        case Pair(adjective, noun):
            yield from (adjective, noun)
        case Not(part):
            yield from words_of(part)
        case Phrase(parts) | AnyOf(parts) | And(parts) | Or(parts):
            for part in parts:
                yield from words_of(part)


def sought(query: Query, wanted: bool = True) -> Iterator[Text | Pair]:
    """The words, phrases and pairs that a match may contain, leaving out those under NOT."""
    match query:
        case Word() | Phrase() | AnyOf() | Pair() if wanted:
            yield query
        case Not(part):
            yield from sought(part, not wanted)
        case And(parts) | Or(parts):
            for part in parts:
                yield from sought(part, wanted)
