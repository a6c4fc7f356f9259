"""Gives each token of a batch its term."""

from array import array

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import Language
from sentidb.text import terms as t
from sentidb.text import vocabulary as v
from sentidb.text.analysis import Term
from sentidb.text.arrays import Numbers, distinct, following, has_bits, take
from sentidb.text.casing import Casing
from sentidb.text.chunks import plain_spelling
from sentidb.text.tagging.lemmatizers import Dictionary
from sentidb.text.tagging.tagger import Tagger
from sentidb.text.tokenizing import Batch

# All that a token's term depends on is packed into one number, its reading, in fields of these sizes:
# the word, the lemma's hint, the tag, whether it was seen in lower case, and whether it opens a sentence.
_READING = (1 << 24, 1 << 24, 1 << 12, 2, 2)


class Reader:
    """Remembers the terms of one vocabulary's words."""

    def __init__(self, language: Language, vocabulary: v.Vocabulary, tagger: Tagger, dictionary: Dictionary) -> None:
        tagger.forget()
        self._language = language
        self._vocabulary = vocabulary
        self._tagger = tagger
        self._dictionary = dictionary
        self._casing = Casing(language, vocabulary, tagger, dictionary)
        self._term_of_reading: dict[int, int] = {}
        self._term_ids: dict[Term, int] = {}
        self._terms: list[Term] = []
        self._roles = array("i")

    def __len__(self) -> int:
        return len(self._term_of_reading)

    def read(self, batch: Batch) -> tuple[list[Term], NDArray[np.int32], Numbers]:
        """The batch's distinct terms, and per token its term and roles."""
        seen = self._casing.normalised(batch)
        tag, hint = self._tagger.tag(self._vocabulary.words, seen, batch.spaced, batch.opens_passage)
        lower = has_bits(take(self._vocabulary.spellings, seen), v.LOWER)
        # The capital of a sentence's first word says nothing, unless a name goes on after it.
        name_goes_on = following(has_bits(batch.spelling, v.CAPITALISED) & ~batch.opens_sentence)
        first = batch.opens_sentence & ~lower & (self._language.capitalises_nouns | ~name_goes_on)
        packed = np.ravel_multi_index((batch.word, hint, tag, lower, first), _READING)
        readings, reading = np.unique(packed, return_inverse=True)

        known = self._term_of_reading
        self._learn([number for number in readings.tolist() if number not in known])
        present, number = distinct(np.array([known[number] for number in readings.tolist()]), len(self._terms))
        term = number.take(reading)
        return [self._terms[index] for index in present.tolist()], term, take(self._roles, present).take(term)

    def _learn(self, readings: list[int]) -> None:
        words, labels = self._vocabulary.words, self._tagger.labels
        fields = np.unravel_index(np.array(readings, dtype=np.int64), _READING)
        word, hint, tag, lower, first = (field.tolist() for field in fields)
        forms, tags = [words[number][0] for number in word], [labels[number] for number in tag]
        classes = [t.word_class(self._language, form, label) for form, label in zip(forms, tags, strict=True)]
        doubtful = [
            index
            for index, pos in enumerate(classes)
            if self._is_doubtful(forms[index], pos, lower[index], first[index])
        ]
        self._casing.examine(forms[index] for index in doubtful)
        for index in doubtful:
            classes[index] = self._casing.ordinary_class(forms[index]) or classes[index]

        for reading, number, *facts in zip(readings, word, forms, classes, tags, hint, lower, first, strict=True):
            is_smiley = self._vocabulary.spellings[number] & v.SMILEY
            term = t.smiley_term(facts[0]) if is_smiley else self._term(*facts)
            index = self._term_of_reading[reading] = self._term_ids.setdefault(term, len(self._terms))
            if index == len(self._terms):
                self._terms.append(term)
                self._roles.append(t.roles(self._language, term))

    def _is_doubtful(self, form: str, pos: str, lower: bool, first: bool) -> bool:
        """Whether the model may have taken an ordinary word for a name or a foreign word."""
        if self._language.capitalises_nouns:
            return (pos == "PROPN" and lower) or (pos == "X" and form.istitle() and len(form) > 2)
        return pos == "PROPN" and (lower or first)

    def _term(self, form: str, pos: str, tag: str, hint: int, lower: bool, first: bool) -> Term:
        if pos in ("PUNCT", "SYM"):
            return Term(form, plain_spelling(form), pos, tag)
        word = plain_spelling(form)
        if pos in ("NOUN", "PROPN", "VERB") and (lower or first) and self._dictionary.is_only_adjective(word):
            pos = "ADJ"
        lemma = self._tagger.lemma(word if lower or form.isupper() else form, pos, hint)
        return t.corrected(self._language, form, lemma, pos, tag, capital=not (lower or first))
