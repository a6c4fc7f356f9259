"""Guesses the lemma of a regular inflection that a corpus does not contain."""

from collections.abc import Iterator

from sentidb.languages import LANGUAGES

_GERMAN_CASES = ("", "e", "em", "en", "er", "es")
# For each word class: an ending, and what stands for it in the lemma.
_ENDINGS = {
    "en": {
        "NOUN": [("s", ""), ("es", ""), ("ies", "y")],
        "VERB": [
            *[("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")],
            *[(ending, stem) for ending in ("ed", "ing") for stem in ("e", "")],
        ],
        "ADJ": [(ending, stem) for ending in ("er", "est") for stem in ("e", "")] + [("ier", "y"), ("iest", "y")],
    },
    "de": {
        "ADJ": [(degree + case, "") for degree in ("", "er", "st", "est") for case in _GERMAN_CASES],
        "NOUN": [(ending, "") for ending in ("n", "s", "e", "en", "es", "er", "ern")],
        "VERB": [(ending, "en") for ending in ("e", "st", "t", "et", "te", "ten", "ete", "eten")],
    },
}
_SHORTEST_STEM = 3


def guessed_lemmas(language: str, word: str) -> Iterator[tuple[str, str]]:
    """Lemmas with their word class, the likeliest first."""
    rules = LANGUAGES[language]
    for pos, endings in _ENDINGS[language].items():
        if irregular := rules.lemmas_by_pos.get(pos, {}).get(word) or rules.lemmas.get(word):
            yield irregular, pos
        for ending, replacement in endings:
            stem = word.removesuffix(ending)
            if stem != word and len(stem) >= _SHORTEST_STEM:
                yield stem + replacement, pos
                if language == "en" and not replacement and ending != "s" and stem[-1] == stem[-2]:
                    yield stem[:-1], pos  # bigger
