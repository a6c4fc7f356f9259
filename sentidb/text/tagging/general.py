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
        self._nlp = spacy.load(model, exclude=["parser", "ner", "senter", "lemmatizer"])
        if not {"tagger", "morphologizer"} & {self._nlp.get_pipe_meta(name).factory for name in self._nlp.pipe_names}:
            raise SentidbError(f"The spaCy model in {model} has no tagger. Choose a model that has one.")
        self.labels: list[str] = []

    def forget(self) -> None:
        """It remembers no words."""

    def tag(self, words: list[Word], word: Numbers, spaced: Mask, opens: Mask) -> Numbers:
        cuts = np.flatnonzero(opens)[1:]
        tags = []
        # The zone frees the words that spaCy would otherwise keep for good.
        with self._nlp.memory_zone():
            for numbers, spaces in zip(np.split(word, cuts), np.split(spaced, cuts), strict=True):
                # One text at a time, since rounding can differ with the size of a batch.
                for token in self._nlp(self._doc([words[number] for number in numbers], spaces.tolist())):
                    tags.append(self._label(token.tag_ or token.pos_))
        return np.array(tags)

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
