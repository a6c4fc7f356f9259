"""The two kinds of spaCy lemmatizer, applied to single words."""

from functools import cache
from itertools import compress
from pathlib import Path

import orjson
import srsly
from spacy.lookups import Lookups
from spacy.pipeline._edit_tree_internals.edit_trees import EditTrees
from spacy.strings import StringStore, get_string_id

_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}


class Dictionary:
    """The word lists and suffix rules of a rule-based lemmatizer. It is empty if the model has none."""

    def __init__(self, model: Path) -> None:
        lookups = Lookups().from_disk(model / "lemmatizer" / "lookups")
        index, exceptions, rules = (lookups.get_table(f"lemma_{name}", {}) for name in ("index", "exc", "rules"))
        self._lemmas = {pos: frozenset(index.get(name, ())) for pos, name in _CLASSES.items()}
        self._exceptions = {pos: exceptions.get(name, {}) for pos, name in _CLASSES.items()}
        self._rules = {pos: rules.get(name, []) for pos, name in _CLASSES.items()}

    def lemma(self, word: str, pos: str) -> str:
        """The lemma of an inflected word in lower case."""
        if pos not in _CLASSES:
            return word
        if word in self._exceptions[pos]:
            return str(self._exceptions[pos][word][-1])
        stems = self._stems(word, pos)
        return next((stem for stem in [*stems, word] if stem in self._lemmas[pos]), stems[0] if stems else word)

    def classes(self, word: str) -> set[str]:
        """The word classes in which the dictionary knows a word in lower case."""
        return {
            pos
            for pos, lemmas in self._lemmas.items()
            if word in lemmas or word in self._exceptions[pos] or not lemmas.isdisjoint(self._stems(word, pos))
        }

    def is_only_adjective(self, word: str) -> bool:
        return len(word) > 3 and word.isalpha() and word in self._lemmas["ADJ"] and self.classes(word) <= {"ADJ", "ADV"}

    def _stems(self, word: str, pos: str) -> list[str]:
        return [word[: len(word) - len(old)] + new for old, new in self._rules[pos] if word[1:].endswith(old)]


@cache
def dictionary(model: Path) -> Dictionary:
    return Dictionary(model)


class Edits:
    """The edit trees of a trained lemmatizer."""

    def __init__(self, model: Path, labels: list[int]) -> None:
        path = model / "lemmatizer" / "trees"
        hashes = {tree.get(part) for tree in srsly.read_msgpack(path)["trees"] for part in ("orig", "subst")}
        # The trees name a few thousand of the model's strings, and storing all of them takes long.
        strings = orjson.loads((model / "vocab" / "strings.json").read_bytes())
        needed = StringStore(list(compress(strings, map(hashes.__contains__, map(get_string_id, strings)))))
        self._trees = EditTrees(needed).from_disk(path)
        self._labels = labels

    def lemma(self, form: str, label: int) -> str:
        return self._trees.apply(self._labels[label], form) or form
