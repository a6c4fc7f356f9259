"""The language of a text, leaning to its file's main language.

CLD2 is right on whole sentences, but takes "Das Personal war super" for English and "Nice waffle maker" for
Danish. So for short texts, words that are common in English or in German have the last say.
"""

import re

import pycld2

_ENGLISH_WORDS = """the and it its this that these those with not but you your our they their are were have
did does would very too much from than what when been only can after on good great nice love loved loves like
poor works worked excellent amazing awesome terrible worst better well really product quality thanks perfect
easy keeps never don doesn didn isn best broken fantastic lovely brilliant happy useless disappointed
recommend"""
_GERMAN_WORDS = """der das und ist nicht ich sehr ein eine einen einem einer für auf aber auch sich sind wir
dem zu zum zur von vom im bei nach nur noch wenn dass kein keine nichts mir mich mein meine wird habe kann um
leider immer wieder schon ganz zufrieden gut gute guter gutes toll tolle toller tolles schön schöne schlecht
schlechte schlechter einfach gerne danke funktioniert hält qualität empfehlen bestens schnell schnelle
lieferung nett spitze schade"""
# These are words of another language too, so they count half and cannot rule that one out.
_ENGLISH_ALSO = "is we no to of my at be for had just all bad"
_GERMAN_ALSO = "die war waren hat es als hier mit wie viel alles echt klasse nette produkt perfekt"

_ENGLISH = frozenset(f"{_ENGLISH_WORDS} {_ENGLISH_ALSO}".split())
_GERMAN = frozenset(f"{_GERMAN_WORDS} {_GERMAN_ALSO}".split())
_SHARED = frozenset([*_ENGLISH_ALSO.split(), *_GERMAN_ALSO.split(), "on", "um", "excellent"])

_WINDOW = 240
_SHORT = 120
_WORD = re.compile(r"[^\W\d_]+")
_NOT_FOR_CLD2 = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff\U0001fffe-\U0010ffff]")
_BEYOND_LATIN = re.compile("[\u0370-\u1dff\u3040-\ud7ff]")
# The fewest words on which another language is believed. Those that resemble ours need more.
_WORDS_NEEDED = {"fr": 3, "es": 3, "it": 3, "pt": 4, "pl": 4, "tr": 4, "cs": 5, "nl": 7, "sv": 7}
_WORDS_NEEDED_BY_OTHERS = 12
_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "sr-ME": "sr", "sco": "en", "un": ""}


def detect_language(text: str, fallback: str) -> str:
    """The text's ISO 639-1 code, or `fallback` where the text does not show it."""
    # The middle, since reviews often start with a product's name or a quotation.
    start = (len(text) - _WINDOW) // 2
    window = text[start : start + _WINDOW] if start > 0 else text
    found, sure = _guess(window)
    if sure and found == fallback and (found != "en" or _GERMAN.isdisjoint(window.lower().split()) or start > 0):
        return found
    if start > 0:
        window = text[: 8 * _WINDOW]
        found, sure = _guess(window)
    if sure and len(window) > _SHORT and found in ("en", "de"):
        return found
    if not sure:
        found = _guess(window, best_effort=True)[0]
    words = _WORD.findall(window.lower())
    if found not in ("en", "de", "") and _is_third(found, sure, window, words, fallback):
        return found
    return _english_or_german(found, sure, words) or fallback


def _is_third(found: str, sure: bool, text: str, words: list[str], fallback: str) -> bool:
    if not text.isascii() and len(_BEYOND_LATIN.findall(text)) * 2 > sum(map(len, words)):
        return True
    against = len((_ENGLISH.intersection(words) | _GERMAN.intersection(words)) - _SHARED)
    needed = 0 if found == fallback else _WORDS_NEEDED.get(found, _WORDS_NEEDED_BY_OTHERS)
    # Names of products look foreign, but are written in capitals.
    plain = len(words) if len(words) > 12 else 1 + sum(word.islower() for word in text.split()[1:])
    return against * 10 < len(words) and plain >= needed + (not sure and text.isascii())


def _english_or_german(found: str, sure: bool, words: list[str]) -> str | None:
    english, german = _ENGLISH.intersection(words), _GERMAN.intersection(words)
    lead = len(english) + len(english - _SHARED) - len(german) - len(german - _SHARED)
    likelier = "en" if lead > 0 else "de"
    agreed = found == likelier
    if abs(lead) >= (1 if agreed and sure else 2 if agreed or len(words) < 5 else 3):
        return likelier
    return "de" if found == "de" and sure and lead <= 0 and len(words) > 2 else None


def _guess(text: str, best_effort: bool = False) -> tuple[str, bool]:
    try:
        sure, _, languages = pycld2.detect(text, isPlainText=True, bestEffort=best_effort)
    except (pycld2.error, ValueError):
        sure, _, languages = pycld2.detect(_NOT_FOR_CLD2.sub(" ", text), isPlainText=True, bestEffort=best_effort)
    code = languages[0][1]
    return "" if code.startswith("xx") else _CODES.get(code, code), sure
