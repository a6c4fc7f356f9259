"""What the analyser needs to know about a language. Words are in lower case."""

from collections.abc import Mapping
from dataclasses import dataclass


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def members(**groups: str) -> dict[str, str]:
    """`members(good="better best")` is `{"better": "good", "best": "good"}`."""
    return {member: name for name, group in groups.items() for member in group.split()}


@dataclass(frozen=True)
class Language:
    name: str
    model: str

    # Sentences
    abbreviations: frozenset[str]  # a full stop after one of these seldom ends a sentence
    openers: frozenset[str]  # written with a capital, these start a sentence
    small_words: frozenset[str]  # no sentence ends with these, and headlines leave them in lower case

    # Terms
    capitalises_nouns: bool
    # Words, as written, that the model all but always gives one tag. They skip the network's last layer.
    sure_tags: Mapping[str, str]
    inflected_tags: frozenset[str]  # a word with any other tag is its own lemma
    pos_of_tag: Mapping[str, str]
    pos_of_lemma: Mapping[tuple[str, str], str]  # by lemma and the tag's word class
    lemmas: Mapping[str, str]  # by word, whatever its tag
    lemmas_by_pos: Mapping[str, Mapping[str, str]]

    # Clauses, negation and pairs
    clause_words: frozenset[str]
    coordinators: frozenset[str]  # these can join two adjectives
    copulas: frozenset[str]
    negators: frozenset[str]  # lemmas
    trailing_negators: frozenset[str]  # lemmas that also negate what stands before them
    # Patterns in which a negator negates nothing. They are matched against the words around it, joined by
    # spaces, with "@" before the negator's lemma and "+" after a comparative.
    idioms: tuple[str, ...]
    comparative_tags: frozenset[str]
    predicative_tags: frozenset[str]
