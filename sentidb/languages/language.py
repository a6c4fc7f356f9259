"""What the analyser needs to know about a language. Words are in lower case."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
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
    """The lists in a language's words.toml, by the names of the fields of `Language`."""
    lists = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))
    return {name: words(text) for name, text in lists.items()}


class Case(IntEnum):
    """How a word is written, as far as that hints at its class."""

    LOWER_AFTER_DEGREE = 0
    LOWER_AFTER_COMMA = 1  # and before a capital
    LOWER = 2
    CAPITAL = 3  # inside a sentence
    CAPITAL_BEFORE_CAPITAL = 4
    FIRST_BEFORE_CAPITAL = 5  # from here on, with the capital of a sentence's first word
    FIRST = 6
    HEADING = 7  # before a colon


@dataclass(frozen=True)
class Grammar:
    """Regular expressions over a sentence's outline, which has a letter for each token: see `text/outline.py`."""

    # Within each match, the first of two letters becomes the second.
    rewrites: Sequence[tuple[str, str]] = ()
    attributive_endings: frozenset[str] = frozenset()  # an adjective with one of these after its lemma is "a"
    noun_phrase: str = "[AaQ]*N+"  # its last letter is its head
    # Each has the groups `noun` and `adjectives`. An adjective takes the noun of the first that it is in.
    predicates: Sequence[str] = ()
    negations: Sequence[str] = ("[nkp]([RDTAamNVw]{1,4})",)  # each has a negator; every group is negated
    # Where a negator negates nothing. These are matched against the lemmas around it, joined by spaces, with "@"
    # before the negator and "+" after a comparative.
    idioms: Sequence[str] = ()
    negating_phrases: Mapping[str, str] = field(default_factory=dict)  # two words that negate an adjective after them
    separated_verb: str = ""  # a match starts with a verb, and ends with the particle that belongs before it


@dataclass(frozen=True)
class Language:
    name: str
    folder: Path  # named for the language's ISO 639-1 code
    model: str  # a spaCy model with a tagger
    negator: str  # shown before a negated word
    model_fingerprint: str = ""
    grammar: Grammar = Grammar()

    # Tokens
    contractions: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)  # forms and normal forms
    unsplit: str = "(?!)"  # a pattern for tokens with marks in them
    clitic: str = "(?!)"  # a pattern for an ending that is a token of its own
    # For searches, which do not wait for the tokenizer: all endings that it may cut off, and the first part of
    # each word that it cuts where there is no mark, as in "cannot".
    cut_endings: str = "(?!)"
    cut_starts: str = "(?!)"

    # Spelling
    capitalises_nouns: bool = False
    frame: tuple[str, str] = ("(", ")")  # between these words, the tagger tells a common noun from a name
    respelt: Callable[[str], str] = str  # a word in its standard spelling
    stand_in: Callable[[str], str] = str  # a word as the model learnt to see it

    # Tags. Without `pos_of_tag`, they must be Universal POS tags.
    pos_of_tag: Mapping[str, str] = field(default_factory=dict)
    pos_of_lemma: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by lemma and the tag's word class
    letter_of_tag: Mapping[str, str] = field(default_factory=dict)  # where the word class does not tell it
    # Words, as written, that the model all but always gives one tag. They skip the network's last layer.
    sure_tags: Mapping[str, str] = field(default_factory=dict)
    comparative: re.Pattern[str] = re.compile("(?!)")  # matched against "word/TAG"

    # Lemmas
    lemmas: Mapping[str, str] = field(default_factory=dict)  # by word, whatever its tag
    lemmas_by_pos: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    uninflected_tags: frozenset[str] = frozenset()  # a word with one of these is its own lemma
    # The lemma and class of a word, its class, its tag and its case. By default a dictionary gives the lemma.
    base_form: Callable[[str, str, str, Case], tuple[str, str]] | None = None
    # For each word class: endings, and what stands for them in the lemma. They serve words that are asked for.
    endings: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)

    # From words.toml. SQL reads these from `sentidb_store.language_words`.
    abbreviations: frozenset[str] = frozenset()  # a full stop after one of these seldom ends a sentence
    openers: frozenset[str] = frozenset()  # written with a capital, these start a sentence
    small_words: frozenset[str] = frozenset()  # no sentence ends with these, and headlines leave them in lower case
    after_dash: frozenset[str] = frozenset()  # a hyphen before one of these is a dash that lacks its spaces
    clause_words: frozenset[str] = frozenset()
    coordinators: frozenset[str] = frozenset()  # these can join two adjectives
    contrasts: frozenset[str] = frozenset()  # coordinators that join no two subjects
    copulas: frozenset[str] = frozenset()
    definite: frozenset[str] = frozenset()  # determiners of what exists whether or not the clause is negated
    partitives: frozenset[str] = frozenset()
    object_pronouns: frozenset[str] = frozenset()  # forms, not lemmas
    intensifiers: frozenset[str] = frozenset()  # adjectives that are adverbs before another
    degree_words: frozenset[str] = frozenset()  # what follows one is an adjective, if it can be
    adverbial_adjectives: frozenset[str] = frozenset()  # forms that are never said of a noun
    always_adjectives: frozenset[str] = frozenset()  # forms that the tagger takes for verbs or adverbs too
    verb_particles: frozenset[str] = frozenset()
    judging_verbs: frozenset[str] = frozenset()  # "I don't think it is good" says that it is not good
    negators: frozenset[str] = frozenset()
    negative_pronouns: frozenset[str] = frozenset()  # negators that can be or determine a subject
    negative_prepositions: frozenset[str] = frozenset()
    open_ended: frozenset[str] = frozenset()  # verbs with which no phrase ends
    empty_nouns: frozenset[str] = frozenset()  # these name nothing that is reviewed: "a bit small", "a long day"
    calendar_words: frozenset[str] = frozenset()  # they rise every year, and are no news
    overall_nouns: frozenset[str] = frozenset()  # name the whole of what is reviewed, and no part to put right
    vague_expressions: frozenset[str] = frozenset()  # say that something is amiss, and not what
    function_words: frozenset[str] = frozenset()  # forms that alone explain no label
    rating_words: frozenset[str] = frozenset()  # a title of only these repeats the rating: "Five Stars"
    irrealis: frozenset[str] = frozenset()  # forms that mark a wish or a condition
    ambiguous_adjectives: frozenset[str] = frozenset()  # their polarity depends on their noun

    @property
    def code(self) -> str:
        return self.folder.name
