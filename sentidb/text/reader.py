"""Gives each token of a batch its term."""

from array import array
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sentidb.text import terms as t
from sentidb.text import vocabulary as v
from sentidb.text.analysis import Term
from sentidb.text.arrays import Numbers, distinct, take
from sentidb.text.tagging.tagger import load_tagger
from sentidb.text.languages import Language
from sentidb.text.tokenizing import Batch


class Reader:
    def __init__(self, language: Language, model: Path) -> None:
        self._language = language
        self._tagger = load_tagger(language, model)
        self._vocabulary: v.Vocabulary | None = None

    def read(self, batch: Batch, vocabulary: v.Vocabulary) -> tuple[list[Term], NDArray[np.int32], Numbers]:
        if vocabulary is not self._vocabulary:
            self._vocabulary = vocabulary
            self._tagger.forget()
            self._known: dict[int, int] = {}
            self._ids: dict[Term, int] = {}
            self._terms: list[Term] = []
            self._roles = array("h")
        seen = batch.word.copy()
        shouted = np.flatnonzero(batch.spelling & v.SHOUTED)
        words = [vocabulary.words[w] for w in seen[shouted].tolist()]
        seen[shouted] = [vocabulary.word_id((form.lower(), norm)) for form, norm in words]
        tag, hint = self._tagger.tag(vocabulary.words, seen, batch.spaced, batch.opens_passage)
        keys, key = np.unique(batch.word << 32 | hint << 12 | tag, return_inverse=True)
        ids = []
        for k in keys.tolist():
            if k not in self._known:
                form, label = vocabulary.words[k >> 32][0], self._tagger.labels[k & 4095]
                pos = t.word_class(self._language, form, label)
                if vocabulary.spellings[k >> 32] & v.SMILEY:
                    term = t.smiley_term(form)
                else:
                    lemma = (
                        form
                        if pos in ("PUNCT", "SYM")
                        else self._tagger.lemma(
                            form.lower() if form.isupper() else form, pos, k >> 12 & 0xFFFFF
                        )
                    )
                    term = t.corrected(self._language, form, lemma, pos, label)
                if term not in self._ids:
                    self._ids[term] = len(self._terms)
                    self._terms.append(term)
                    self._roles.append(t.roles(self._language, term))
                self._known[k] = self._ids[term]
            ids.append(self._known[k])
        present, number = distinct(np.array(ids), len(self._terms))
        return (
            [self._terms[i] for i in present.tolist()],
            number[key],
            take(self._roles, present)[number[key]],
        )
