"""Finds the index terms that a query's words stand for, in one language of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sentidb.errors import SentidbError
from sentidb.index.inflections import guessed_lemmas
from sentidb.index.query import Pair, Word
from sentidb.index.reading import Lookup
from sentidb.index.schema import SEPARATOR, pair_term
from sentidb.index.updating import Index

MOST_EXPANSIONS = 5000


@dataclass(frozen=True)
class Resolution:
    lookups: dict[Word, list[Lookup]]
    lemmas: dict[Word, set[str]]

    def pair_lookups(self, pair: Pair) -> list[Lookup]:
        return [
            Lookup("pair", pair_term(adjective, noun), whole=True)
            for adjective in self.lemmas[pair.adjective]
            for noun in self.lemmas[pair.noun]
        ]


def resolve(index: Index, language: str, words: Iterable[Word]) -> Resolution:
    """A plain word finds itself as a form, itself as a lemma, and the lemma that its form most often has.

    Taking every lemma of the form would let one mistagged "bed" bring in all of "be".
    """
    words = set(words)
    plain = [word for word in words if not word.by and not word.prefix]
    readings = _readings(index, language, plain)
    lemmas = {}
    for word in plain:
        counts = readings[word]
        usual = min(counts, key=lambda lemma: (-counts[lemma], lemma != word.text, lemma), default=None)
        lemmas[word] = {word.text, usual} if usual else _unseen(index, language, word)
    lookups = _expansions(index, language, [word for word in words if word.prefix])
    for word in words - lookups.keys():
        by_lemma = [_lookup("lemma", lemma, word.pos) for lemma in lemmas.get(word, ())]
        lookups[word] = [_lookup(word.by or "form", word.text, word.pos), *by_lemma]
    return Resolution(lookups, lemmas)


def _lookup(field: str, text: str, pos: str | None) -> Lookup:
    return Lookup(field, text + SEPARATOR + (pos + SEPARATOR if pos else ""))


def _readings(index: Index, language: str, words: list[Word]) -> dict[Word, Counter[str]]:
    """For each word, the sentences in which it is a form of each lemma."""
    readings: dict[Word, Counter[str]] = defaultdict(Counter)
    for reader in index.readers(language) if words else ():
        for word in words:
            for term, entry in reader.terms(_lookup("form", word.text, word.pos)):
                if sentences := reader.live_documents(entry):
                    readings[word][term.split(SEPARATOR)[2]] += sentences
    return readings


def _unseen(index: Index, language: str, word: Word) -> set[str]:
    """The lemmas for a word that the corpus never spells this way."""
    guesses = [(lemma, pos) for lemma, pos in guessed_lemmas(language, word.text) if word.pos in (None, pos)]
    candidates = [(word.text, word.pos), *guesses]
    best = len(candidates)
    for reader in index.readers(language) if guesses else ():
        for rank, (lemma, pos) in enumerate(candidates[:best]):
            if any(reader.live_documents(entry) for _, entry in reader.terms(_lookup("lemma", lemma, pos))):
                best = rank
                break
    return {candidates[best][0] if best < len(candidates) else word.text}


def _expansions(index: Index, language: str, prefixes: list[Word]) -> dict[Word, list[Lookup]]:
    """Checks how many words the prefixes stand for, before any of their postings is read."""
    found: dict[Word, set[str]] = {word: set() for word in prefixes}
    for reader in index.readers(language) if prefixes else ():
        for word, texts in found.items():
            for term, _ in reader.terms(Lookup(word.by or "form", word.text)):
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
