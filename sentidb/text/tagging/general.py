"""Runs a model of any shape through spaCy itself."""

from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from sentidb.errors import SentidbError
from sentidb.text.arrays import Mask, Numbers
from sentidb.text.chunks import Word


class GeneralTagger:
    def __init__(self, model: Path) -> None:
        self._nlp = spacy.load(model, exclude=["parser", "ner", "senter"])
        if not {"tagger", "morphologizer"} & {self._nlp.get_pipe_meta(name).factory for name in self._nlp.pipe_names}:
            raise SentidbError(f"The spaCy model in {model} has no tagger. Choose a model that has one.")
        self.labels: list[str] = []
        self._lemmas: list[str] = []
        self._hints: dict[str, int] = {}

    def forget(self) -> None:
        self._lemmas.clear()
        self._hints.clear()

    def tag(self, words: list[Word], word: Numbers, spaced: Mask, opens: Mask) -> tuple[Numbers, Numbers]:
        cuts = np.flatnonzero(opens)[1:]
        tags, hints = [], []
        # The zone frees the words that spaCy would otherwise keep for good.
        with self._nlp.memory_zone():
            for numbers, spaces in zip(np.split(word, cuts), np.split(spaced, cuts), strict=True):
                # One text at a time, since rounding can differ with the size of a batch.
                for token in self._nlp(self._doc([words[number] for number in numbers], spaces.tolist())):
                    tags.append(self._label(token.tag_ or token.pos_))
                    hints.append(self._hint(token.lemma_))
        return np.array(tags), np.array(hints)

    def lemma(self, form: str, pos: str, hint: int) -> str:
        return self._lemmas[hint] or form

    def _doc(self, words: list[Word], spaces: list[bool]) -> Doc:
        doc = Doc(self._nlp.vocab, [form for form, _ in words], spaces)
        for token, (_, norm) in zip(doc, words, strict=True):
            if norm:
                token.norm_ = norm
        return doc

    def _label(self, tag: str) -> int:
        if tag not in self.labels:
            self.labels.append(tag)
        return self.labels.index(tag)

    def _hint(self, lemma: str) -> int:
        if lemma not in self._hints:
            self._hints[lemma] = len(self._lemmas)
            self._lemmas.append(lemma)
        return self._hints[lemma]
