"""Gives each token of a batch its term."""

from array import array
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import Language
from sentidb.languages.dictionary import word_forms
from sentidb.languages.language import Case
from sentidb.text import terms as t
from sentidb.text import vocabulary as v
from sentidb.text.analysis import Term
from sentidb.text.arrays import Numbers, distinct, following, has_bits, previous, take
from sentidb.text.casing import Casing
from sentidb.text.chunks import plain_spelling
from sentidb.text.outline import Outline, letter_of
from sentidb.text.respelling import Respelling
from sentidb.text.tagging.lemmatizers import Dictionary
from sentidb.text.tagging.tagger import Tagger
from sentidb.text.tokenizing import Batch

# All that a token's term depends on is packed into one number, its reading: the word, the tag and the case.
_READING = (1 << 24, 1 << 12, 1 << 3)
_CASES = list(Case)


class Reader:
    """Remembers the terms of one vocabulary's words."""

    def __init__(self, language: Language, vocabulary: v.Vocabulary, tagger: Tagger, dictionary: Dictionary) -> None:
        tagger.forget()
        self._language = language
        self._vocabulary = vocabulary
        self._tagger = tagger
        self._dictionary = dictionary
        self._respelling = Respelling(language, vocabulary)
        self._casing = Casing(language, vocabulary, tagger, dictionary)
        self._term_of_reading: dict[int, int] = {}
        self._term_ids: dict[Term, int] = {}
        self._terms: list[Term] = []
        self._letters = array("B")

    def __len__(self) -> int:
        return len(self._term_of_reading)

    def seen(self, batch: Batch) -> Numbers:
        """Per token, the word that the tagger is to see."""
        return self._casing.normalised(replace(batch, word=self._respelling.stand_ins(batch.word)))

    def read(self, batch: Batch) -> tuple[list[Term], NDArray[np.int32], Outline]:
        """The batch's distinct terms, each token's term, and the outline."""
        seen = self.seen(batch)
        tag = self._tagger.tag(self._vocabulary.words, seen, batch.spaced, batch.opens_passage)
        packed = np.ravel_multi_index((batch.word, tag, self._cases(batch, seen)), _READING)
        readings, reading = np.unique(packed, return_inverse=True)
        known = self._term_of_reading
        self._learn([number for number in readings.tolist() if number not in known])
        term = np.array([known[number] for number in readings.tolist()]).take(reading)

        outline = Outline(take(self._letters, term).view(np.uint8), batch.opens_sentence)
        if self._language.grammar.separated_verb:
            self._join_particles(outline, term)
        present, term = distinct(term, len(self._terms))
        return [self._terms[index] for index in present.tolist()], term, outline

    def _cases(self, batch: Batch, seen: Numbers) -> Numbers:
        is_lower = has_bits(take(self._vocabulary.spellings, seen), v.LOWER)
        places = np.flatnonzero(~is_lower & has_bits(batch.spelling, v.LOWER | v.CAPITALISED | v.SHOUTED))
        is_capitalised = has_bits(batch.spelling, v.CAPITALISED) & ~batch.opens_sentence
        first, before_capital = batch.opens_sentence[places], following(is_capitalised)[places]
        before_colon = following(has_bits(batch.spelling, v.COLON) & ~batch.opens_sentence)[places]
        case = np.where(is_lower, Case.LOWER, Case.CAPITAL)
        after_comma = previous(has_bits(batch.spelling, v.COMMA)) & ~batch.opens_sentence
        case[is_lower & after_comma & following(is_capitalised)] = Case.LOWER_AFTER_COMMA
        case[is_lower & previous(has_bits(batch.spelling, v.DEGREE)) & ~batch.opens_sentence] = Case.LOWER_AFTER_DEGREE
        case[places] = np.select(
            [first & before_colon, first & before_capital, first, before_capital],
            [Case.HEADING, Case.FIRST_BEFORE_CAPITAL, Case.FIRST, Case.CAPITAL_BEFORE_CAPITAL],
            Case.CAPITAL,
        )
        return case

    def _join_particles(self, outline: Outline, term: Numbers) -> None:
        """Gives "stürzt" in "stürzt oft ab" the lemma "abstürzen"."""
        language, forms = self._language, word_forms(self._language.code)
        for start, end in outline.spans(language.grammar.separated_verb).tolist():
            verb, particle = self._terms[term[outline.token[start]]], self._terms[term[outline.token[end - 1]]]
            joined = particle.form.lower() + verb.lemma
            if particle.form.lower() in language.verb_particles and joined in forms:
                term[outline.token[start]] = number = self._number(verb._replace(lemma=joined))
                outline.letters[start], outline.letters[end - 1] = self._letters[number], ord("K")

    def _learn(self, readings: list[int]) -> None:
        language, words, labels = self._language, self._vocabulary.words, self._tagger.labels
        word, tag, case = (field.tolist() for field in np.unravel_index(np.array(readings, dtype=np.int64), _READING))
        spellings = [self._respelling.standard[number] for number in word]
        tags, cases = [labels[number] for number in tag], [_CASES[number] for number in case]
        classes = [t.word_class(language, form, label) for form, label in zip(spellings, tags, strict=True)]
        doubtful = [
            index for index, pos in enumerate(classes) if self._is_doubtful(spellings[index], pos, cases[index])
        ]
        self._casing.examine(spellings[index] for index in doubtful)
        for index in doubtful:
            classes[index] = self._casing.ordinary_class(spellings[index]) or classes[index]

        for reading, number, *facts in zip(readings, word, spellings, classes, tags, cases, strict=True):
            form, is_smiley = words[number][0], self._vocabulary.spellings[number] & v.SMILEY
            self._term_of_reading[reading] = self._number(
                t.smiley_term(form) if is_smiley else self._term(form, *facts)
            )

    def _number(self, term: Term) -> int:
        number = self._term_ids.setdefault(term, len(self._terms))
        if number == len(self._terms):
            self._terms.append(term)
            self._letters.append(ord(letter_of(self._language, term)))
        return number

    def _is_doubtful(self, form: str, pos: str, case: Case) -> bool:
        """Whether the model may have taken an ordinary word for a name or a foreign word."""
        if self._language.capitalises_nouns:
            return pos == "PROPN" or (pos == "X" and form.istitle() and len(form) > 2)
        return pos == "PROPN" and (case <= Case.LOWER or case >= Case.FIRST)

    def _term(self, form: str, spelling: str, pos: str, tag: str, case: Case) -> Term:
        language, word = self._language, plain_spelling(spelling)
        if pos in ("PUNCT", "SYM"):
            return Term(form, word, pos, tag)
        if word in language.always_adjectives:
            return Term(form, t.listed_lemma(language, word, "ADJ") or word, "ADJ", tag)
        if not (lemma := t.listed_lemma(language, word, pos)):
            if language.base_form:
                lemma, pos = language.base_form(word, pos, tag, case)
            else:
                lemma, pos = self._dictionary.base_form(word, pos, tag, case)
        return Term(form, lemma, language.pos_of_lemma.get((lemma, pos), pos), tag)
