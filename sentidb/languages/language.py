"""What the analyser needs to know about a language. Words are in lower case."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def members(**groups: str) -> dict[str, str]:
    """`members(good="better best")` is `{"better": "good", "best": "good"}`."""
    return {member: name for name, group in groups.items() for member in group.split()}


@cache
def word_lists(folder: Path) -> dict[str, Any]:
    """The lists in a language's words.toml, by the names of the fields below."""
    lists = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))
    return {name: words(text) for name, text in lists.items()}


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1, and the name of its folder
    name: str
    model: str
    model_fingerprint: str

    # Tokens
    contractions: Mapping[str, Sequence[tuple[str, str]]]  # more special cases: forms and their normal forms

    # Letter case
    capitalises_nouns: bool
    frame: tuple[str, str]  # between these words, the tagger tells a common noun from a name

    # Tags
    # Words, as written, that the model all but always gives one tag. They skip the network's last layer.
    sure_tags: Mapping[str, str]
    inflected_tags: frozenset[str]  # a word with any other tag is its own lemma
    modifier_tags: frozenset[str]  # these too can stand between an adjective and its noun
    attributive_tags: frozenset[str]
    predicative_tags: frozenset[str]
    pos_of_tag: Mapping[str, str]
    pos_of_lemma: Mapping[tuple[str, str], str]  # by lemma and the tag's word class

    # Lemmas
    lemmas: Mapping[str, str]  # by word, whatever its tag
    lemmas_by_pos: Mapping[str, Mapping[str, str]]
    # Further corrections, as `german_lemmas.base_form` makes them.
    inflection: Callable[[str, str, str, str, bool], tuple[str, str]] | None

    # Clauses and negation
    negator: str  # shown before a negated word
    negating_phrases: Mapping[str, str]  # two words that negate an adjective after them
    # Patterns in which a negator negates nothing. They are matched against the lemmas around it, joined by
    # spaces, with "@" before the negator and "+" after a comparative.
    idioms: tuple[str, ...]
    comparative: re.Pattern[str]  # matched against "word/TAG"

    # From words.toml. SQL reads these from `sentidb_store.language_words`.
    abbreviations: frozenset[str] = frozenset()  # a full stop after one of these seldom ends a sentence
    openers: frozenset[str] = frozenset()  # written with a capital, these start a sentence
    small_words: frozenset[str] = frozenset()  # no sentence ends with these, and headlines leave them in lower case
    clause_words: frozenset[str] = frozenset()
    coordinators: frozenset[str] = frozenset()  # these can join two adjectives
    copulas: frozenset[str] = frozenset()
    negators: frozenset[str] = frozenset()
    trailing_negators: frozenset[str] = frozenset()  # these also negate what stands before them
    open_ended: frozenset[str] = frozenset()  # verbs with which no phrase ends
    empty_nouns: frozenset[str] = frozenset()  # these name nothing that is reviewed: "a bit small", "a long day"
    function_words: frozenset[str] = frozenset()  # forms that alone explain no label
    rating_words: frozenset[str] = frozenset()  # a title of only these repeats the rating: "Five Stars"
    irrealis: frozenset[str] = frozenset()  # forms, not lemmas, that mark a wish or a condition
    ambiguous_adjectives: frozenset[str] = frozenset()  # their polarity depends on their noun

    @property
    def folder(self) -> Path:
        return Path(__file__).parent / self.code
