"""Takes the capitals from shouted words and headlines, in which the tagger would see only names."""

from collections.abc import Iterable

import numpy as np

from sentidb.languages import Language
from sentidb.text import vocabulary as v
from sentidb.text.arrays import Mask, Numbers, following, has_bits, latest, previous
from sentidb.text.tagging.lemmatizers import Dictionary
from sentidb.text.tagging.tagger import Tagger
from sentidb.text.tokenizing import Batch

_HEADLINE_WORDS = 3
_LONGEST_ACRONYM = 3
_CLASSES_WITHOUT_DICTIONARY = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class Casing:
    def __init__(self, language: Language, vocabulary: v.Vocabulary, tagger: Tagger, dictionary: Dictionary) -> None:
        self._language = language
        self._vocabulary = vocabulary
        self._tagger = tagger
        self._dictionary = dictionary
        self._framed: dict[str, str] = {}

    def normalised(self, batch: Batch) -> Numbers:
        """Per token, the word that the tagger is to see."""
        shouted = has_bits(batch.spelling, v.SHOUTED)
        places = np.flatnonzero(shouted | self._in_headline(batch))
        joined = ~batch.opens_sentence
        in_company = (previous(shouted) & joined) | following(shouted & joined)
        keys, key = np.unique(batch.word[places] * 2 + in_company[places], return_inverse=True)
        words = [self._vocabulary.words[number] for number in (keys // 2).tolist()]
        self.examine(form for form, _ in words if not self._language.capitalises_nouns)
        normalised = [
            self._vocabulary.word_id((self._recased(form, company), norm))
            for (form, norm), company in zip(words, (keys % 2).tolist(), strict=True)
        ]
        seen = batch.word.copy()
        seen[places] = np.array(normalised, dtype=np.int64)[key]
        return seen

    def examine(self, forms: Iterable[str]) -> None:
        """Tags each word in the language's frame, all at once, for `ordinary_class`."""
        new = sorted({form.lower() for form in forms} - self._framed.keys())
        if not new:
            return
        before, after = self._language.frame
        spelt = map(str.capitalize, new) if self._language.capitalises_nouns else new
        word = [self._vocabulary.word_id((form, "")) for middle in spelt for form in (before, middle, after)]
        spaced, opens = np.tile([[True, after.isalpha(), False], [True, False, False]], len(new))
        tags = self._tagger.tag(self._vocabulary.words, np.array(word), spaced, opens)
        for form, tag in zip(new, tags[1::3].tolist(), strict=True):
            self._framed[form] = self._language.pos_of_tag.get(self._tagger.labels[tag], "X")

    def ordinary_class(self, form: str) -> str | None:
        """The class of an examined word, or None if it seems to be a name."""
        word = form.lower()
        framed = self._framed[word]
        if self._language.capitalises_nouns:
            return "NOUN" if framed == "NOUN" else None
        classes = self._dictionary.classes(word)
        if framed == "PROPN" and "NOUN" in classes:
            return None
        if framed in classes or framed in _CLASSES_WITHOUT_DICTIONARY:
            return framed
        return next((pos for pos in ("NOUN", "ADJ", "VERB", "ADV") if pos in classes), None)

    def _recased(self, form: str, in_company: bool) -> str:
        language, word = self._language, form.lower()
        if form.isupper() and len(form) <= _LONGEST_ACRONYM and not in_company and word not in language.sure_tags:
            ordinary = word in language.negators or bool(self._dictionary.classes(word) - {"NOUN"})
            return word if ordinary or (language.capitalises_nouns and word in language.small_words) else form
        if language.capitalises_nouns:
            return language.stand_in(language.respelt(word))
        if "'" in word or word in language.sure_tags or self.ordinary_class(word):
            return word
        return form.capitalize() if form.isupper() else form

    def _in_headline(self, batch: Batch) -> Mask:
        """The capitalised words with which a sentence starts, if they are many or the whole sentence."""
        bounds = batch.sentences.bounds
        plain = has_bits(batch.spelling, v.LOWER)
        if not self._language.capitalises_nouns:
            plain &= ~has_bits(batch.spelling, v.SMALL)
        leading = ~plain[latest(plain | batch.opens_sentence)]
        capitals = leading & has_bits(batch.spelling, v.CAPITALISED) & ~has_bits(batch.spelling, v.LETTER)
        count = np.add.reduceat(capitals, bounds[:-1], dtype=np.int32)
        whole = leading[bounds[1:] - 1]
        if self._language.capitalises_nouns:
            is_headline = whole & (count >= _HEADLINE_WORDS)
        else:
            is_headline = whole | (count >= _HEADLINE_WORDS) | (count > 1) & batch.opens_passage[bounds[:-1]]
        found: Mask = capitals & np.repeat(is_headline, np.diff(bounds))
        return found
