"""Makes the term of a word."""

import unicodedata

from sentidb.languages import Language
from sentidb.text.analysis import Term
from sentidb.text.chunks import plain_spelling
from sentidb.text.smileys import is_smiley, smiley_lemma, smiley_tag
from sentidb.word_classes import WORD_CLASSES


def smiley_term(form: str) -> Term:
    return Term(form, smiley_lemma(form), "SYM", smiley_tag(form))


def word_class(language: Language, form: str, tag: str) -> str:
    pos = language.pos_of_tag.get(tag) or (tag if tag in WORD_CLASSES else "X")
    if form.isalpha() or any(map(str.isalpha, form)):
        return "X" if pos == "PUNCT" else pos
    if any(map(str.isalnum, form)):
        return "NUM"
    if form in ("&", "+") and pos == "CCONJ":
        return pos
    return "PUNCT" if unicodedata.category(form[0])[0] == "P" and form[0] not in "%#§@" else "SYM"


def listed_lemma(language: Language, word: str, pos: str) -> str | None:
    return language.lemmas_by_pos.get(pos, {}).get(word) or language.lemmas.get(word)


def untagged_term(language: Language, form: str) -> Term:
    """What the spelling alone says."""
    if not form.isalpha() and is_smiley(form):
        return smiley_term(form)
    word = plain_spelling(form)
    tag = language.sure_tags.get(word, "")
    pos = word_class(language, form, tag)
    lemma = listed_lemma(language, word, pos) or listed_lemma(language, word, "AUX")
    return Term(form, lemma or listed_lemma(language, word, "VERB") or word, pos, tag)
