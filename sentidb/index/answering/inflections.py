"""Guesses the lemma of a spelling or an inflection that a corpus does not contain."""

from collections.abc import Iterator

from sentidb.languages import LANGUAGES
from sentidb.languages.language import Case

_SHORTEST_LEMMA = 3


def guessed_lemmas(language: str, word: str) -> Iterator[tuple[str, str]]:
    """Lemmas with their word class, the likeliest first."""
    rules = LANGUAGES[language]
    word = rules.respelt(word).lower()
    for pos in ("NOUN", "VERB", "ADJ"):
        if irregular := rules.lemmas_by_pos.get(pos, {}).get(word) or rules.lemmas.get(word):
            yield irregular, pos
        if rules.base_form and word:
            yield rules.base_form(word, pos, "", Case.CAPITAL if pos == "NOUN" else Case.LOWER)
        for ending, replacement in rules.endings.get(pos, ()):
            stem = word.removesuffix(ending)
            if stem != word and len(stem + replacement) >= _SHORTEST_LEMMA:
                yield stem + replacement, pos
