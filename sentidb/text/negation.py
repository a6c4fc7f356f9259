"""Marks the tokens that a negator reaches."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sentidb.languages import Language, language_named
from sentidb.text.analysis import Term
from sentidb.text.arrays import Mask, Numbers, following, previous
from sentidb.text.outline import Outline, as_rows, covered, letter_of, pattern
from sentidb.text.terms import untagged_term

# The tokens that an idiom can span before and after its negator.
_BEFORE, _AFTER = 2, 7
_NEVER_NEGATED = "nkp\n,:-().$CUS"


def negated_forms(language: str, forms: Sequence[str], form: Numbers, opens_sentence: Mask) -> Mask:
    """Negation for tokens without tags. It knows only small words, and so sees less."""
    if not len(form):
        return np.zeros(0, dtype=np.bool_)
    known = [_untagged(language, each) for each in forms]
    terms, letters = [term for term, _ in known], [letter for _, letter in known]
    outline = Outline(np.array(letters, dtype=np.uint8).take(form), opens_sentence)
    return negated(language_named(language), outline, terms, form)


@lru_cache(maxsize=200_000)
def _untagged(code: str, form: str) -> tuple[Term, int]:
    language = language_named(code)
    term = untagged_term(language, form)
    return term, ord(letter_of(language, term))


def negated(language: Language, outline: Outline, terms: Sequence[Term], term: Numbers) -> Mask:
    """Per token."""
    term_at = np.where(outline.token >= 0, term.take(outline.token), -1)
    negators = np.flatnonzero(outline.has("nkp"))
    outline.put(negators[_in_idiom(language, negators, terms, term_at)], "S")
    outline.put(_ends_of_phrases(language, outline, terms, term_at), "n")
    found = np.zeros(len(term_at), dtype=np.bool_)
    text, place = outline.excerpt(outline.has("nkp"))
    for expression in language.grammar.negations:
        scopes = as_rows((span for match in pattern(expression).finditer(text) for span in match.regs[1:]), 2)
        found[place[covered(scopes)[0]]] = True
    return outline.per_token(found & ~outline.has(_NEVER_NEGATED), False)


def _ends_of_phrases(language: Language, outline: Outline, terms: Sequence[Term], term_at: Numbers) -> Numbers:
    """The "from" of "far from clean", but not of "far from the beach"."""
    phrases = language.grammar.negating_phrases
    starts = np.array([*(each.form.lower() in phrases for each in terms), False]).take(term_at)
    places = np.flatnonzero(previous(starts) & following(outline.has("AaRGw")) & (term_at >= 0))
    is_end = [phrases[terms[term_at[place - 1]].form.lower()] == terms[term_at[place]].lemma for place in places]
    return places[np.array(is_end, dtype=np.bool_)]


def _in_idiom(language: Language, negators: Numbers, terms: Sequence[Term], term_at: Numbers) -> Mask:
    grammar = language.grammar
    around = term_at.take(negators[:, None] + np.arange(-_BEFORE, _AFTER + 1), mode="clip")
    for outwards in around[:, _BEFORE::-1], around[:, _BEFORE:]:
        outwards[np.logical_or.accumulate(outwards < 0, axis=1)] = -1
    present, index = np.unique(around, return_inverse=True)
    spelt = [
        each.lemma + "+" * bool(language.comparative.fullmatch(f"{each.form.lower()}/{each.tag}")) if each else "."
        for each in (terms[number] if number >= 0 else None for number in present.tolist())
    ]
    contexts = np.array(spelt, dtype=object)[index]
    contexts[:, _BEFORE] = "@" + contexts[:, _BEFORE]
    idiom = pattern(rf"(?:\S+ ){{0,{_BEFORE}}}(?:{'|'.join(grammar.idioms) or '(?!)'})\+?(?!\S)")
    return np.array([bool(idiom.match(" ".join(words))) for words in contexts.tolist()], dtype=np.bool_)
