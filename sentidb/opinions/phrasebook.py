"""Reads a language's expressions from the files in its folder `opinions`.

A heading such as `[subject +1 not -2]` gives the entries below it a kind, a strength from -3 to 3, and optionally the
strength that they have when negated. Entries are separated by commas and line ends. In an entry:

    leak            a lemma, or a form in lower case
    "try"           only in this form
    like/v          only as a verb (v), noun (n), adjective (a), adverb (r), determiner (d), pronoun (o),
                    preposition (p), conjunction (c) or anything else (x)
    traum*          the start of a compound
    off|down        one of these
    have?           may be missing
    ADJ             any ADJ, ADV, NOUN, VERB or NUM, a comparative (COMP), an adjective such as "usable" (ABLE),
                    a negator (NEG), or a COMMA
    ..              any words of the same clause. Articles and words of degree may stand anywhere without it
    ~machen         a verb that stands later in the clause, or earlier
    < and >         the start and the end of a clause
    = name          what the expression is called, if not by its words

Under any other heading stands a list of words, which may be marked in the first three ways.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sentidb.languages import LANGUAGES

GAP = ".."
PAIRS = "pairs.txt"
_SMILEYS = Path(__file__).with_name("smileys.txt")
_LEANING = "leaning"
_POLARITIES = {0: 0.0, 1: 0.35, 2: 0.6, 3: 0.85}
_HEADING = re.compile(r"\[(?P<name>[a-z ]*?) ?(?P<value>[-+]?[\d.]+)?(?: not (?P<negated>[-+]?\d))?\]")


class Kind(IntEnum):
    """What an expression is about, or what it does to those after it."""

    QUALITY = 0  # the noun that it describes: "rude"
    SUBJECT = 1  # "leak"
    OBJECT = 2  # "love"
    VERDICT = 3  # a noun about something else: "nightmare"
    FAULT = 4  # a noun that may itself be the matter: "noise"
    ABSENCE = 5  # "no"
    EXCEPTION = 6  # what is left out of the praise: "except for"
    WHOLE = 7  # nothing that is named: "never again"
    NOTHING = 8  # only looks like an opinion: "happy hour"
    SUSPENDS = 9  # "if"
    WISHES = 10  # "should"
    FEARS = 11  # suspends the next clause too: "keine Angst, dass"

    @property
    def is_noun(self) -> bool:
        return self in (Kind.VERDICT, Kind.FAULT)


class Entry(NamedTuple):
    kind: Kind
    polarity: float
    negated: float  # its polarity when negated
    name: str | None  # None where the words found name it
    elements: tuple[str, ...]
    opens: bool
    closes: bool
    leans: bool  # it has its polarity only where it is said of something: "the room is small"


@dataclass
class Phrasebook:
    entries: list[Entry] = field(default_factory=list)
    degrees: dict[str, float] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    pairs: dict[tuple[str, str], float] = field(default_factory=dict)  # by adjective and noun


def read_phrasebook(folder: Path) -> Phrasebook:
    """An empty one, if there is no such folder."""
    book = Phrasebook()
    files = sorted(folder.glob("*.txt"))
    for file in files and [*files, _SMILEYS]:
        if file.name == PAIRS:
            book.pairs = dict(_pairs(file))
            continue
        for heading, line in _lines(file):
            assert heading, f"{file}: {line} stands under no heading"
            name, texts = heading["name"], line.split(", ")
            if name.upper() in Kind.__members__ or name == _LEANING:
                book.entries += [entry for text in texts for entry in _entries(heading, text)]
            elif name == "degree":
                book.degrees |= dict.fromkeys(texts, float(heading["value"]))
            else:
                book.lists[name] += texts
    listed = {entry.elements for entry in book.entries}
    book.entries += [opposite for opposite in _opposites(book) if opposite.elements not in listed]
    return book


@cache
def implied_aspects() -> frozenset[str]:
    """Those that an opinion may have without their name, as "well packed" is of the packaging."""
    files = (file for language in LANGUAGES.values() for file in (language.folder / "opinions").glob("*.txt"))
    lines = (line for file in files for heading, line in _lines(file) if heading and heading["name"] == "activity")
    return frozenset(text.partition(" = ")[2] for line in lines for text in line.split(", "))


def _opposites(book: Phrasebook) -> Iterator[Entry]:
    """As "unattentive" from "attentive"."""
    for entry in book.entries:
        word = entry.elements[0]
        if entry.kind == Kind.QUALITY and entry.polarity > 0 and entry.elements == (entry.name,) and not entry.leans:
            for name in (prefix + word for prefix in book.lists["opposite"]):
                yield Entry(Kind.QUALITY, -_POLARITIES[2], _POLARITIES[1], name, (name,), False, False, False)


def _lines(file: Path) -> Iterator[tuple[re.Match[str] | None, str]]:
    heading = None
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = _HEADING.fullmatch(line)
        elif line and not line.startswith("#"):
            yield heading, line


def _polarity(strength: str | None) -> float:
    number = int(strength or 0)
    return _POLARITIES[abs(number)] * (-1 if number < 0 else 1)


def _entries(heading: re.Match[str], text: str) -> Iterator[Entry]:
    leans = heading["name"] == _LEANING
    kind, polarity = Kind.QUALITY if leans else Kind[heading["name"].upper()], _polarity(heading["value"])
    # "Not good" is a complaint in full, and "not bad" only faint praise.
    usual = -min(polarity, _POLARITIES[2]) if polarity >= 0 else _POLARITIES[1]
    negated = _polarity(heading["negated"]) if heading["negated"] else usual
    pattern, _, name = text.partition(" = ")
    words = [word for word in pattern.split() if word not in ("<", ">")]
    if not name and not any("|" in word or word.rstrip("?").isupper() for word in words):
        name = " ".join(re.sub(r'/[a-z]$|^~|\?$|"', "", word) for word in words if word != GAP)
    for elements in _spellings(words):
        yield Entry(kind, polarity, negated, name or None, elements, pattern[:2] == "< ", pattern[-2:] == " >", leans)


def _spellings(words: list[str]) -> Iterator[tuple[str, ...]]:
    for choice in product(*map(_choices, words)):
        elements = [element for part in choice for element in part]
        if elements[-1].startswith("~"):
            verb = elements.pop()[1:]
            rest = [element for element in elements if element != GAP]
            yield (*rest, GAP, verb)
            # The reflexive pronoun is free to move, and is passed over like an article.
            yield (verb, GAP, *rest)
        else:
            yield tuple(elements)


def _choices(word: str) -> list[list[str]]:
    if word.endswith("?"):
        return [[word[:-1]], []]
    if "-" in word and "|" not in word and "/" not in word:
        return [[word], [word.replace("-", "")], word.split("-")]
    return [[word]]


def _pairs(file: Path) -> Iterator[tuple[tuple[str, str], float]]:
    groups: dict[str, list[str]] = {}
    for heading, line in _lines(file):
        if not heading:
            name, _, members = line.partition(" = ")
            groups[name] = members.split()
            continue
        adjectives, _, listed = line.partition(" : ")
        nouns = [noun for name in listed.split() for noun in groups.get(name, [name])]
        yield from ((pair, _polarity(heading["value"])) for pair in product(adjectives.split("|"), nouns))
