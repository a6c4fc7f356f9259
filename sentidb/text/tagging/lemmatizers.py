"""Lemmas by the tables of a model's rule-based lemmatizer, or else by the language's list of word forms."""

from functools import cache
from pathlib import Path

from sentidb.languages import Language, language_named
from sentidb.languages.dictionary import word_forms
from sentidb.languages.language import Case
from sentidb.text.tagging.model_files import lemma_tables

_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}


class Dictionary:
    """It knows no word's class if the model has no such tables."""

    def __init__(self, language: Language, model: Path) -> None:
        index, exceptions, rules = lemma_tables(model)
        self._language = language
        self._has_tables = bool(index)
        self._lemmas = {pos: frozenset(index.get(name, ())) for pos, name in _CLASSES.items()}
        self._exceptions = {pos: exceptions.get(name, {}) for pos, name in _CLASSES.items()}
        self._rules = {pos: rules.get(name, []) for pos, name in _CLASSES.items()}
        self._endings = {pos: tuple(ending for ending, _ in rules) for pos, rules in self._rules.items()}

    def base_form(self, word: str, pos: str, tag: str, case: Case) -> tuple[str, str]:
        """The lemma and class of a word in lower case."""
        if pos in ("NOUN", "PROPN", "VERB") and (case <= Case.LOWER or case >= Case.FIRST):
            is_likely = case == Case.LOWER_AFTER_DEGREE or (pos == "PROPN" and case <= Case.LOWER and len(word) > 4)
            if word in self._lemmas["ADJ"] and (is_likely or self._is_only(word, "ADJ")):
                return word, "ADJ"
            if word.endswith(self._endings["ADJ"]) and self._is_only(word, "ADJ"):
                return self._lemma(word, "ADJ"), "ADJ"
            if case == Case.HEADING and self._knows(word, "NOUN"):
                return self._lemma(word, "NOUN") if word.endswith("s") else word, "NOUN"
        if pos == "ADJ" and case != Case.LOWER_AFTER_DEGREE and self._is_only(word, "NOUN"):
            return self._lemma(word, "NOUN"), "NOUN"
        if pos not in _CLASSES:
            return word, pos
        language = self._language
        is_uninflected = tag in language.uninflected_tags and pos == language.pos_of_tag.get(tag)
        if pos == "VERB" and "-" in word and not is_uninflected and not self._knows(word, "VERB"):
            return word, "ADJ"  # "well-made"
        if is_uninflected and (word in self._lemmas[pos] or not self._knows(word, pos)):
            return word, pos
        return self._lemma(word, pos), pos

    def classes(self, word: str) -> set[str]:
        """The word classes in which the dictionary knows a word in lower case."""
        return {pos for pos in _CLASSES if self._knows(word, pos)}

    def _knows(self, word: str, pos: str) -> bool:
        lemmas = self._lemmas[pos]
        return word in lemmas or word in self._exceptions[pos] or not lemmas.isdisjoint(self._stems(word, pos))

    def _lemma(self, word: str, pos: str) -> str:
        if not self._has_tables:
            forms = word_forms(self._language.code)
            return (forms.lemma(word) or forms.lemma(word.capitalize()) or word).lower()
        if word in self._exceptions[pos]:
            return str(self._exceptions[pos][word][-1])
        stems = self._stems(word, pos)
        return next((stem for stem in [*stems, word] if stem in self._lemmas[pos]), stems[0] if stems else word)

    def _is_only(self, word: str, pos: str) -> bool:
        return self._knows(word, pos) and len(word) > 3 and word[-1].isalpha() and self.classes(word) <= {pos, "ADV"}

    def _stems(self, word: str, pos: str) -> list[str]:
        if not word.endswith(self._endings[pos]):
            return []
        return [word[: len(word) - len(old)] + new for old, new in self._rules[pos] if word[1:].endswith(old)]


@cache
def dictionary(language: str, model: Path) -> Dictionary:
    return Dictionary(language_named(language), model)
