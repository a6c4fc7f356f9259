"""Brings German words into the spelling of the dictionary."""

import re

from sentidb.languages.dictionary import word_forms

GENDER_MARK = r"(?:[*_:/]-?in(?:nen)?|\(in(?:nen)?\))"
SHORTEST_PART = 4

_GENDERED = re.compile(rf"(.{{3,}}?)(?:{GENDER_MARK}|(?<=[a-z])In(?:nen)?)")
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü", "Ae": "Ä", "Oe": "Ö", "Ue": "Ü"}
_SPELT_OUT = re.compile("[AaOo]e|(?<![aeäqAEQ])[Uu]e")
# ß follows a long vowel and ss a short one. The dictionary has the Swiss and the old spellings too.
_SHORT_BEFORE_SHARP_S = re.compile(
    r"(?i)(?:(?<=[^e]i|[hrl]ä|[fl]a|na|re|ze|[lnmwhk]u|[lm]ü)|(?<=hlo|[^s]pa)|(?<=^pa|^da))ß"
)
_LONG_BEFORE_SS = re.compile(
    r"(?i)(?:(?<=ei|eu|ie|fu|fü|sü|mä)|(?<=gr[oöuü]|sp[aä]|blo|st[oö])|(?<=stra))ss|(?<=[aä]u)ss(?=er|en(?!d))"
)
_ONCE_SHARP_S = re.compile(r"(?<=[aeiouäü])ss(?=t|$)")
_SUSPECT = re.compile("[aouAOU]e|ss|ß")


def respelt(form: str) -> str:
    """With umlauts, ß as it is used today, a noun's capital, and no mark of gender."""
    if not (form.isalpha() and form[1:].islower()) and (gendered := _GENDERED.fullmatch(form)):
        form = gendered[1] + "in"
    if form.isupper() and _SUSPECT.search(form.lower()):
        standard = respelt(form.lower())
        return form if standard.lower() == form.lower() else standard
    if _SUSPECT.search(form):
        form = with_sharp_s(_better(form, _SPELT_OUT.sub(lambda found: _UMLAUTS[found[0]], form)))
    forms = word_forms("de")
    if len(form) > 3 and form.islower() and form not in forms and form.capitalize() in forms:
        return form if re.sub("e[mnrs]?$", "em", form) in forms else form.capitalize()
    return form


def old_spelling(form: str) -> str:
    """The model learnt from newspapers of the 1990s, and takes "muss" and "passt" for nouns."""
    return _ONCE_SHARP_S.sub("ß", form) if "ss" in form else form


def with_sharp_s(word: str) -> str:
    if "ß" in word:
        return _SHORT_BEFORE_SHARP_S.sub("ss", word)
    if "ss" not in word or (sharp := _LONG_BEFORE_SS.sub("ß", word)) == word:
        return word
    return sharp if word_forms("de").has_in_any_case(sharp) else _better(word, sharp)


def _better(word: str, variant: str) -> str:
    """The variant, if the dictionary knows more of its end."""
    if variant == word:
        return word
    return variant if _unknown_start(variant) < _unknown_start(word) - len(word) + len(variant) else word


def _unknown_start(word: str) -> int:
    forms = word_forms("de")
    starts = range(max(1, len(word) - SHORTEST_PART + 1))
    return next((start for start in starts if forms.has_in_any_case(word[start:])), len(word) + 2)
