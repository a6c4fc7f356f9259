"""Makes the term of a tagged word, and notes the part that it can play in a clause."""

import unicodedata

from sentidb.languages import Language
from sentidb.text.analysis import Term
from sentidb.text.chunks import plain_spelling
from sentidb.text.smileys import smiley_lemma, smiley_tag

# A term's roles, as bits.
(
    NOUN,
    ADJECTIVE,
    VERB,
    AUXILIARY,
    ADVERB,
    DETERMINER,
    MODIFIER,  # can stand between an adjective and its noun
    ATTRIBUTIVE,
    PREDICATIVE,
    COPULA,
    COORDINATOR,
    BOUNDARY,
    MARK,
    HYPHEN,
    NEGATOR,
    TRAILING_NEGATOR,
    PHRASE_START,
    COLON,
) = (1 << bit for bit in range(18))

_ROLES_OF_POS = {
    "ADJ": ADJECTIVE | MODIFIER,
    "ADP": 0,
    "ADV": ADVERB,
    "AUX": AUXILIARY,
    "CCONJ": 0,
    "DET": DETERMINER,
    "INTJ": 0,
    "NOUN": NOUN,
    "NUM": MODIFIER,
    "PART": ADVERB,
    "PRON": DETERMINER,
    "PROPN": MODIFIER,
    "PUNCT": MARK | BOUNDARY,
    "SCONJ": 0,
    "SYM": MARK,
    "VERB": VERB,
    "X": 0,
}
_INSIDE_CLAUSE = frozenset("\"'“”„«»/-*")


def smiley_term(form: str) -> Term:
    return Term(form, smiley_lemma(form), "SYM", smiley_tag(form))


def word_class(language: Language, form: str, tag: str) -> str:
    pos = language.pos_of_tag.get(tag) or (tag if tag in _ROLES_OF_POS else "X")
    if form.isalpha() or any(map(str.isalpha, form)):
        return "X" if pos == "PUNCT" else pos
    if any(map(str.isalnum, form)):
        return "NUM"
    if form in ("&", "+") and pos == "CCONJ":
        return pos
    return "PUNCT" if unicodedata.category(form[0])[0] == "P" and form[0] not in "%#§@" else "SYM"


def corrected(language: Language, form: str, lemma: str, pos: str, tag: str, capital: bool) -> Term:
    """The term, with the language's corrections to what the model says."""
    word, lemma = plain_spelling(form), plain_spelling(lemma)
    if known := language.lemmas_by_pos.get(pos, {}).get(word) or language.lemmas.get(word):
        lemma = known
    elif language.inflection:
        lemma, pos = language.inflection(word, lemma, pos, tag, capital)
    return Term(form, lemma, language.pos_of_lemma.get((lemma, pos), pos), tag)


def roles(language: Language, term: Term) -> int:
    form, lemma, pos, tag = term
    bits = _ROLES_OF_POS[pos]
    if lemma in _INSIDE_CLAUSE:
        bits = MARK | MODIFIER | HYPHEN * (lemma == "-")
    elif lemma in language.clause_words or tag.startswith("SMILEY"):
        bits |= BOUNDARY
    elif lemma in language.negators:
        bits |= NEGATOR | TRAILING_NEGATOR * (lemma in language.trailing_negators)
    elif lemma in language.copulas and bits & (VERB | AUXILIARY):
        bits |= COPULA
    elif pos == "ADJ":
        bits |= ATTRIBUTIVE * (tag in language.attributive_tags) | PREDICATIVE * (tag in language.predicative_tags)
    if lemma == ":":
        bits |= COLON
    if tag in language.modifier_tags:
        bits |= MODIFIER
    if lemma in language.coordinators:
        bits |= COORDINATOR
    if form.lower() in language.negating_phrases:
        bits |= PHRASE_START
    return bits
