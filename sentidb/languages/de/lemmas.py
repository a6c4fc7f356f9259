"""Corrects the lemmas of the German model, which guesses them from a word's ending and context alone."""

import re
from collections.abc import Iterable
from functools import cache

from sentidb.languages.de import forms as listed
from sentidb.languages.language import words

_LONGEST_WORD = 60
_ENDINGS = ("", "e", "em", "en", "er", "es")
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_OLD_SHARP_S = re.compile(r"(?:(?<=[^e]i)|(?<=[hrl]ä|[fl]a|na|re|ze|[lnmwh]u))ß")
_HOMOGRAPHS = words(listed.HOMOGRAPHS)
_ALSO_PARTICLES = words(listed.ALSO_PARTICLES) | words(listed.SEPARABLE_PREFIXES)
_PARTICIPLES = words("begeistert enttäuscht geeignet gekonnt gelungen misslungen übertrieben")
_SEPARABLE = "|".join(sorted(listed.SEPARABLE_PREFIXES.split(), key=len, reverse=True))
_INSEPARABLE = "|".join(listed.INSEPARABLE_PREFIXES.split())
_PREFIXES = re.compile(f"({_SEPARABLE})?(?:ge|zu)?({_INSEPARABLE})?")

_DERIVED = r"ig|lich|isch|bar|sam|haft|los|voll|wert|reich|frei|end|ernd|elnd|iv|al|ell|ant|ent|ös|är|iert"
_DERIVED_ADJECTIVE = re.compile(rf"(.{{3,}}?(?:{_DERIVED}))(?:er|e?st(?=e))?(?:e[mnrs]?)?")
_SURE_ADJECTIVE = re.compile(r".{3,}(?:[^e]ig|lich|isch|haft|los|voll|swert)|.{3,}swerte[mnrs]?")
_DERIVED_NOUN = re.compile(r"(.{2,}(?:ung|heit|keit|schaft|ion|tät))(?:en)?|(.{3,}nis)(?:se[ns]?)?")
_WEAK_PARTICIPLE = re.compile(rf"({_SEPARABLE})?ge(.{{3,}}?)e?t")
_INFINITIVE_WITH_ZU = re.compile(rf"({_SEPARABLE})zu(.{{3,}}n)")
_WEAK_FORM = re.compile(r"(.{3,}?)(?:(?<=[dt])e)?(?:te|t|e)")


def base_form(word: str, lemma: str, pos: str, tag: str, capital: bool) -> tuple[str, str]:
    """The lemma and class of a word in lower case. `capital` says that it has one inside a sentence."""
    if len(word) > _LONGEST_WORD:
        return lemma, pos
    if "ß" in lemma and "ß" not in word:
        lemma = lemma.replace("ß", "ss")
    if "ß" in word:
        word, lemma = _OLD_SHARP_S.sub("ss", word), _OLD_SHARP_S.sub("ss", lemma)
    if pos == "ADJ" or (not capital and _is_mistaken_adjective(word, pos)):
        return _adjective(word, tag), "ADJ"
    if pos == "VERB":
        return _verb(word, lemma, tag), pos
    if pos == "NOUN":
        derived = _DERIVED_NOUN.fullmatch(word)
        return _nouns().get(word) or (derived[1] or derived[2] if derived else lemma), pos
    return lemma, pos


def _is_mistaken_adjective(word: str, pos: str) -> bool:
    if pos in ("ADP", "ADV"):
        return word in _adjectives() and word not in _ALSO_PARTICLES
    if pos not in ("NOUN", "PROPN", "VERB", "AUX", "X") or word in _HOMOGRAPHS:
        return False
    if pos in ("VERB", "AUX") and (word in _verbs() or _adjectives().get(word) in _PARTICIPLES):
        return False
    return word in _adjectives() or (pos != "NOUN" and _SURE_ADJECTIVE.fullmatch(word) is not None)


def _adjective(word: str, tag: str) -> str:
    if word in _adjectives():
        return _adjectives()[word]
    if derived := _DERIVED_ADJECTIVE.fullmatch(word):
        return derived[1]
    # The end of a compound, or of a word with "un", inflects like the word by itself.
    for start in range(2, len(word) - 3):
        if word[start:] in _adjectives() and (start > 3 or word.startswith(("un", "in", "ur", "sau"))):
            return word[:start] + _adjectives()[word[start:]]
    if tag != "ADJA":
        return word
    stem = re.sub(r"(?<=...)(?:(?<=.{5}t)e(?:r|st))?e[mnrs]?$", "", word)
    return re.sub(r"(?<=[ai])bl$", "bel", stem)


def _verb(word: str, lemma: str, tag: str) -> str:
    verbs = _verbs()
    if word == "gehört" and tag == "VVPP":
        return "hören"
    if word in verbs:
        return verbs[word]
    # The longest prefix first: "aufgefallen" is no form of "gefallen".
    for start in range(len(word) - 3, 1, -1):
        if word[start:] in verbs and (prefixes := _PREFIXES.fullmatch(word[:start])) and any(prefixes.groups()):
            return "".join(prefixes.groups("")) + verbs[word[start:]]
    if tag == "VVIZU" and (parts := _INFINITIVE_WITH_ZU.fullmatch(word)):
        return parts[1] + parts[2]
    if tag == "VVPP" and (parts := _WEAK_PARTICIPLE.fullmatch(word)):
        return _infinitive((parts[1] or "") + parts[2])
    if not lemma.endswith("n"):
        parts = _WEAK_FORM.fullmatch(word)
        return _infinitive(parts[1]) if parts else word
    return lemma if lemma in (word, "tun", "sein") else _infinitive(re.sub("e*n$", "", lemma))


def _infinitive(stem: str) -> str:
    """An unstressed "el" or "er" takes only "n"."""
    return stem + ("n" if re.search(r"(?:[aeiouäöü].*[^iew]|[ae][iu])e[lr]$", stem) else "en")


def _table(entries: Iterable[tuple[str, Iterable[str]]]) -> dict[str, str]:
    """The lemma of each form, also as typed without umlauts. The first entry with a form wins."""
    table: dict[str, str] = {}
    for lemma, forms in entries:
        for form in forms:
            table.setdefault(form, lemma)
    return {form.translate(_WITHOUT_UMLAUTS): lemma for form, lemma in table.items() if not form.isascii()} | table


@cache
def _adjectives() -> dict[str, str]:
    entries: list[tuple[str, Iterable[str]]] = [(word, [word]) for word in listed.UNINFLECTED_ADJECTIVES.split()]
    entries.append(("nächst", ["nächst" + ending for ending in _ENDINGS]))
    for entry in listed.ADJECTIVES.split():
        lemma, *degrees = entry.split(":")
        # "leise", "dunkel" and "teuer" lose an e before an ending, and "hoch" its c.
        stem = re.sub(r"e$|e(?=l$)|(?<=[ae]u)e(?=r$)|(?<=^ho)c", "", lemma)
        comparative, *superlatives = degrees or [stem + "er", lemma + "st", stem + "est"]
        forms = [start + ending for start in (stem, comparative, *superlatives) for ending in _ENDINGS[1:]]
        entries.append((lemma, [lemma, comparative, *forms]))
    return _table(entries)


@cache
def _verbs() -> dict[str, str]:
    return _table([*map(_weak_forms, listed.WEAK_VERBS.split()), *map(_strong_forms, listed.STRONG_VERBS.split())])


def _weak_forms(infinitive: str) -> tuple[str, list[str]]:
    stem = re.sub("e?n$", "", infinitive)
    joint = stem + "e" * bool(re.search(r"(?:[dt]|[gh]n)$", stem) and not stem.endswith(("öhn", "ohn")))
    forms = [infinitive, stem + "e", *(joint + ending for ending in ("t", "st", "te", "ten", "test"))]
    return infinitive, [*forms, f"ge{joint}t"]


def _strong_forms(entry: str) -> tuple[str, list[str]]:
    infinitive, present, past, participle = entry.split(":")
    stem = infinitive.removesuffix("en")
    forms = [infinitive, stem + "e", stem + "t", stem + "et", present, present + "t", present + "st"]
    return infinitive, [*forms, past, past + "e", past + "en", participle, "ge" + participle]


@cache
def _nouns() -> dict[str, str]:
    stems = [entry.split(":") for entry in listed.NOUNS.split()]
    endings = ("", "e", "en", "es", "n", "s")
    return _table((both[0], [stem + ending for stem in both for ending in endings]) for both in stems)
