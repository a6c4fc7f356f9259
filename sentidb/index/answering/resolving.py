"""Finds the index terms that a query's words stand for, in one language of a corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sentidb.errors import SentidbError
from sentidb.index.answering.inflections import guessed_lemmas
from sentidb.index.queries.query import Pair, Word
from sentidb.index.schema import SEPARATOR, pair_term
from sentidb.index.segments.reading import Lookup
from sentidb.index.updating import Index

MOST_EXPANSIONS = 5000
# Where a spelling has one lemma this often, the others are taken for slips of the tagger.
_UNAMBIGUOUS = 0.75


@dataclass(frozen=True)
class Resolution:
    lookups: dict[Word, list[Lookup]]
    lemmas: dict[Word, str]

    def pair_lookups(self, pair: Pair) -> list[Lookup]:
        return [Lookup("pair", pair_term(self.lemmas[pair.adjective], self.lemmas[pair.noun]), whole=True)]


def resolve(index: Index, language: str, words: Iterable[Word]) -> Resolution:
    """A plain word finds the lemma that it usually stands for, so that all of a word's forms find the same.

    One with a second meaning, such as "left", also finds its own spelling. Taking every lemma of the form would
    let one mistagged "bed" bring in all of "be".
    """
    words = set(words)
    plain = [word for word in words if not word.by and not word.prefix]
    readings, as_lemma = _readings(index, language, plain)
    lookups = _expansions(index, language, [word for word in words if word.prefix])
    lemmas = {}
    for word in plain:
        counts = readings[word]
        lemma = _usual(word, counts, as_lemma[word]) or _unseen(index, language, word)
        lemmas[word], lookups[word] = lemma, [_lookup("lemma", lemma, word.pos)]
        if word.in_phrase or counts[lemma] < _UNAMBIGUOUS * counts.total():
            lookups[word].append(_lookup("form", word.text, word.pos))
    for word in words - lookups.keys():
        lookups[word] = [_lookup(word.by or "form", word.text, word.pos)]
    return Resolution(lookups, lemmas)


def _usual(word: Word, readings: Counter[str], as_lemma: int) -> str | None:
    """As `sentidb.find_word` weighs the readings, which says why."""
    candidates = {*readings, word.text} if as_lemma else set(readings)

    def weight(lemma: str) -> float:
        if lemma == word.text:
            return math.inf if word.pos else 2 * as_lemma
        return readings[lemma] / (4 if any(map(lemma.endswith, candidates - {lemma})) else 1)

    return max(sorted(candidates), key=weight, default=None)


def _lookup(field: str, text: str, pos: str | None) -> Lookup:
    return Lookup(field, text + SEPARATOR + (pos + SEPARATOR if pos else ""))


def _readings(index: Index, language: str, words: list[Word]) -> tuple[dict[Word, Counter[str]], Counter[Word]]:
    """For each word, the sentences in which it is a form of each lemma, and those in which it is the lemma."""
    readings: dict[Word, Counter[str]] = defaultdict(Counter)
    as_lemma: Counter[Word] = Counter()
    for reader in index.readers(language) if words else ():
        for word in words:
            for term, sentences in reader.sentences(_lookup("form", word.text, word.pos)).items():
                if sentences:
                    readings[word][term.split(SEPARATOR)[2]] += sentences
            as_lemma[word] += sum(reader.sentences(_lookup("lemma", word.text, word.pos)).values())
    return readings, as_lemma


def _unseen(index: Index, language: str, word: Word) -> str:
    """The lemma for a word that the corpus never spells this way."""
    guesses = [(lemma, pos) for lemma, pos in guessed_lemmas(language, word.text) if word.pos in (None, pos)]
    candidates = [(word.text, word.pos), *guesses]
    best = len(candidates)
    for reader in index.readers(language) if guesses else ():
        for rank, (lemma, pos) in enumerate(candidates[:best]):
            if any(reader.sentences(_lookup("lemma", lemma, pos)).values()):
                best = rank
                break
    return candidates[best][0] if best < len(candidates) else word.text


def _expansions(index: Index, language: str, prefixes: list[Word]) -> dict[Word, list[Lookup]]:
    """Checks how many words the prefixes stand for, before any of their postings is read."""
    found: dict[Word, set[str]] = {word: set() for word in prefixes}
    for reader in index.readers(language) if prefixes else ():
        for word, texts in found.items():
            for term in reader.terms(Lookup(word.by or "form", word.text)):
                texts.add(term.partition(SEPARATOR)[0])
            if sum(map(len, found.values())) > MOST_EXPANSIONS:
                widest = max(found, key=lambda each: len(found[each]))
                raise SentidbError(
                    f'A query\'s prefixes may stand for {MOST_EXPANSIONS:,} words, and "{widest.text}*" '
                    "takes it past that. Give more letters."
                )
    return {
        word: [_lookup(word.by or "form", text, word.pos) for text in texts]
        if word.pos
        else [Lookup(word.by or "form", word.text)]
        for word, texts in found.items()
    }
