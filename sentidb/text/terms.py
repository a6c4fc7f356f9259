"""Makes the term of a tagged word, and notes the part that it can play in a clause."""

import unicodedata

from sentidb.text.analysis import Term
from sentidb.text.chunks import plain_spelling
from sentidb.text.languages import Language
from sentidb.text.smileys import smiley_lemma, smiley_tag

# A term's roles, as bits.
(
    NOUN,
    ADJECTIVE,
    VERB,
    ADVERB,
    MODIFIER,
    PREDICATIVE,
    COPULA,
    COORDINATOR,
    BOUNDARY,
    MARK,
    NEGATOR,
    TRAILING_NEGATOR,
) = (1 << bit for bit in range(12))

_ROLE_OF_POS = {
    "NOUN": NOUN,
    "ADJ": ADJECTIVE | MODIFIER,
    "VERB": VERB,
    "ADV": ADVERB,
    "PART": ADVERB,
    "PROPN": MODIFIER,
    "NUM": MODIFIER,
    "PUNCT": MARK,
    "SYM": MARK,
}
_INSIDE_CLAUSE = frozenset("\"'“”„‘’«»/-*")


def smiley_term(form: str) -> Term:
    return Term(form, smiley_lemma(form), "SYM", smiley_tag(form))


def word_class(language: Language, form: str, tag: str) -> str:
    if not form.isalpha() and not any(map(str.isalnum, form)):
        if form in "&+" and language.pos_of_tag.get(tag) == "CCONJ":
            return "CCONJ"
        return "PUNCT" if unicodedata.category(form[0])[0] == "P" and form not in "%#§@" else "SYM"
    return language.pos_of_tag.get(tag, "X")


def corrected(language: Language, form: str, lemma: str, pos: str, tag: str) -> Term:
    """The term, with the language's corrections to what the model says."""
    word = plain_spelling(form)
    by_pos = language.lemmas_by_pos.get(pos, {})
    lemma = by_pos.get(word) or language.lemmas.get(word) or plain_spelling(lemma)
    return Term(form, lemma, language.pos_of_lemma.get((lemma, pos), pos), tag)


def roles(language: Language, term: Term) -> int:
    bits = _ROLE_OF_POS.get(term.pos, 0)
    lemma = term.lemma
    if lemma in language.clause_words or (term.pos == "PUNCT" and lemma not in _INSIDE_CLAUSE):
        bits |= BOUNDARY
    if lemma in language.coordinators:
        bits |= COORDINATOR
    if lemma in language.copulas and term.pos in ("AUX", "VERB"):
        bits |= COPULA
    if lemma in language.negators:
        bits |= NEGATOR | TRAILING_NEGATOR * (lemma in language.trailing_negators)
    if term.tag in language.predicative_tags:
        bits |= PREDICATIVE
    return bits
