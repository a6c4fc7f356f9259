"""German lemmas. The dictionary has one lemma for a form and no word classes, so its other forms settle doubts."""

import re
from functools import lru_cache
from pathlib import Path

from sentidb.languages.de.spelling import SHORTEST_PART, with_sharp_s
from sentidb.languages.dictionary import word_forms
from sentidb.languages.language import Case, members, word_lists, words

_LONGEST_WORD = 60
_UNINFLECTED = words("super top prima klasse spitze schade okay ok sexy mega")
_ALSO_ADVERBS = words(
    """allein bald bloß eben echt einfach erst fast früher ganz gar genau gerade gleich knapp lang mehr natürlich nahezu
    recht rund schier sicher viel voll weit weiter wenig wohl ziemlich"""
)
_MOSTLY_NOUNS = words("bar gerät material original personal")
_AUXILIARIES = words("dürfen haben können mögen müssen sein sollen werden wollen")
# Where the dictionary gives the rarer of two readings.
_NOUNS = members(
    gut="beste bestem besten bester bestes",
    blase="blasen",
    daten="daten",
    fakt="fakten",
    fleck="flecken",
    leuchte="leuchten",
    sms="sms",
    szenario="szenarien",
)
_VERBS = members(
    gefallen="gefällt gefiel gefielen", denken="gedacht", essen="gegessen", laden="läd", halten="hält", wissen="weiß"
)
_ADJECTIVES = members(solide="solid solide solidem soliden solider solides", spitze="spitzen")

_BEFORE_CAPITAL = (Case.LOWER_AFTER_COMMA, Case.CAPITAL_BEFORE_CAPITAL, Case.FIRST_BEFORE_CAPITAL)
_ENDING = re.compile(r"(.{2,}?)e[mnrs]?")
_LOST_BEFORE_ENDING = re.compile(r"e$|e(?=l$)|(?<=[ae]u)e(?=r$)|(?<=^ho)c")  # leise, dunkel, teuer, hoch
_DEGREE = re.compile(r"(.{3,}?)(?:er|e?st)")
_PARTICIPLE = re.compile(r".*(?:ge|be|er|ver).{2,}(?:[^s]t|en)|.{3,}e[lr]?nd|jung")
_DERIVED_ADJECTIVE = re.compile(r"(.{3,}?(?:ig|lich|isch|bar|sam|haft|los|voll|wert))(?:er|e?st)?(?:e[mnrs]?)?")
_DERIVED_ADVERB = re.compile(r".{3,}(?:weise|maßen|stens)")
_DETERMINER = re.compile(r"(dies|jed|jen|manch|solch|welch)e[mnrs]?|([dms]ein|ihr|unser)e[mnrs]?")
_DERIVED_NOUN = re.compile(r"(.{2,}(?:ung|heit|keit|schaft|ion|tät))en|(.{3,}[^aiusß])s")
_FEMININE = re.compile(r"(.{3,})in")
_WEAK_FORM = re.compile(r"(?:ge(?=.{3,}t$))?(.{3,}?)(?:(?<=[dt])e)?(?:te|t|e)")
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")


def base_form(word: str, pos: str, tag: str, case: Case) -> tuple[str, str]:
    """The lemma and class of a word in lower case."""
    if len(word) > _LONGEST_WORD or not word[-1].isalpha():
        return word, pos
    pos = _word_class(word, pos, tag, case)
    if pos == "ADJ":
        lemma = _adjective(word, inflected=tag != "ADJD")
    elif pos in ("VERB", "AUX"):
        lemma = _verb(word, tag)
    elif pos == "NOUN":
        lemma = _noun(word)
    elif pos in ("PROPN", "X"):
        lemma = _known_noun(word) or word
    elif pos in ("DET", "PRON"):
        lemma = _determiner(word)
    else:
        lemma = word
    return with_sharp_s(lemma), pos


def _word_class(word: str, pos: str, tag: str, case: Case) -> str:
    """Corrects the model, which learnt from newspapers and errs in fragments."""
    if tag == "PTKVZ" and word not in word_lists(Path(__file__).parent)["verb_particles"] and _is_stem(word):
        return "ADJ"
    if pos == "AUX" and word_forms("de").lemma(word) not in _AUXILIARIES:
        pos = "VERB"
    if pos not in ("NOUN", "PROPN", "X", "VERB", "ADJ", "ADV"):
        return pos
    if word in _UNINFLECTED:
        return pos if case == Case.CAPITAL and pos == "NOUN" else "ADJ"
    forms = word_forms("de")
    if tag != "ADJA" and _DERIVED_ADVERB.fullmatch(word) and forms.lemma(word) == word:
        return "ADV"
    if word in _MOSTLY_NOUNS and case > Case.LOWER:
        return "NOUN"
    if pos == "ADV" and case <= Case.LOWER:
        return "ADJ" if word not in _ALSO_ADVERBS and _known_adjective(word, False) == word else pos
    if pos == "NOUN" and case in (Case.CAPITAL, Case.HEADING):
        return pos
    adjective = _known_adjective(word, True)
    is_adjective, is_noun = bool(adjective), _is_plain_noun(word)
    is_attribute = case in _BEFORE_CAPITAL and adjective not in ("", word) and _ENDING.fullmatch(word)
    has_nouns_capital = case in (Case.CAPITAL, Case.CAPITAL_BEFORE_CAPITAL, Case.HEADING)
    if is_attribute and not (is_noun and pos == "NOUN" and has_nouns_capital):
        return "ADJ"
    if pos in ("VERB", "ADJ", "ADV") and word not in forms and not is_adjective:
        is_compound = case == Case.CAPITAL and _noun(word) not in (word, _adjective(word, True))
        if is_noun or (is_compound and not _DERIVED_ADJECTIVE.fullmatch(word)):
            return "NOUN"
    if pos == "VERB":
        could_be_finite = word.endswith(("e", "n", "t"))
        if is_noun and (has_nouns_capital or (case > Case.LOWER and not could_be_finite and word not in _VERBS)):
            return "NOUN"
        is_bare = adjective == word and not could_be_finite and _verb(word, tag).startswith(word)
        return "ADJ" if is_bare or (is_adjective and not _is_infinitive(_verb(word, tag))) else pos
    if pos == "ADJ" and not is_adjective:
        return "NOUN" if is_noun else "VERB" if _is_verb(word) else pos
    if pos in ("ADJ", "ADV"):
        return "NOUN" if is_noun and (has_nouns_capital or _is_verb(word)) and not is_adjective else pos
    if not has_nouns_capital and is_adjective and (case <= Case.LOWER or not is_noun):
        is_both = pos == "NOUN" and _is_stem(word) and word.capitalize() + "s" in forms  # "das personal"
        return pos if is_both and case <= Case.LOWER else "ADJ"
    if not has_nouns_capital and _is_verb(word) and not is_noun and not (case > Case.LOWER and _is_infinitive(word)):
        return "VERB"
    if case <= Case.LOWER and not is_noun and _ENDING.fullmatch(word) and _DERIVED_ADJECTIVE.fullmatch(word):
        return "ADJ"
    # A name has no other form than that with "s".
    declined = (forms.lemma(word.capitalize() + ending).lower() for ending in ("e", "en", "n"))
    return "NOUN" if pos != "NOUN" and len(word) > 3 and word in declined else pos


def _is_verb(word: str) -> bool:
    forms = word_forms("de")
    return word in _VERBS or _is_infinitive(forms.lemma(word)) or _is_infinitive(forms.lemma(word + "e"))


def _is_plain_noun(word: str) -> bool:
    """Whether it is a noun, and not only an adjective with a capital."""
    noun = _known_noun(word)
    if not noun or not _is_stem(noun):
        return bool(noun)
    forms, spelt = word_forms("de"), noun.capitalize()
    return forms.lemma(spelt) == forms.lemma(spelt + "n") == spelt and spelt + "r" not in forms


def _determiner(word: str) -> str:
    if found := _DETERMINER.fullmatch(word):
        return found[2] or found[1] + "er"
    lemma = word_forms("de").lemma(word)
    return lemma if lemma and word.startswith(lemma[:3]) else word


@lru_cache(maxsize=20_000)
def _is_stem(stem: str) -> bool:
    """Only adjectives have forms with both "em" and "es"."""
    forms = word_forms("de")
    short = _LOST_BEFORE_ENDING.sub("", stem) if stem.endswith(("e", "el", "uer", "hoch")) else stem
    return any(base + "em" in forms and base + "es" in forms for base in {short, stem})


@lru_cache(maxsize=20_000)
def _known_adjective(word: str, inflected: bool) -> str:
    forms, ending = word_forms("de"), _ENDING.fullmatch(word)
    stems = [ending[1], word] if ending and inflected else [word, ending[1]] if ending else [word]
    stem = next(filter(_is_stem, stems), "")
    if not stem:
        return ""
    lemma = forms.lemma(stem + "em") or stem
    if lemma == stem + "er" or (lemma == stem + "e" and stem.endswith("t")):  # "letzter"
        return stem
    if lemma.islower() and (stem.startswith(lemma) or not lemma.endswith("n")):
        return lemma
    # The dictionary leads a participle to its verb.
    degree = _DEGREE.fullmatch(stem)
    return degree[1] if degree and degree[1].endswith(("t", "nd", "en")) and _is_stem(degree[1]) else stem


@lru_cache(maxsize=20_000)
def _adjective(word: str, inflected: bool) -> str:
    if word in _UNINFLECTED or word in _ADJECTIVES:
        return _ADJECTIVES.get(word, word)
    if lemma := _known_adjective(word, inflected):
        return lemma
    if derived := _DERIVED_ADJECTIVE.fullmatch(word):
        return derived[1]
    # The end of a compound inflects like the word by itself.
    for start in range(2, len(word) - SHORTEST_PART):
        if lemma := _known_adjective(word[start:], inflected):
            return word[:start] + lemma
    ending = _ENDING.fullmatch(word)
    is_inflected = ending and len(word) > 4 and (inflected or ending[1] in word_forms("de"))
    return ending[1] if ending and is_inflected else word


def _is_infinitive(word: str) -> bool:
    forms = word_forms("de")
    return word.endswith("n") and (word + "d" in forms or forms.lemma(re.sub("e?n$", "st", word)) == word)


def _verb(word: str, tag: str) -> str:
    if word == "gehört":
        return "hören" if tag == "VVPP" else "gehören"
    if word in _VERBS:
        return _VERBS[word]
    forms = word_forms("de")
    lemma = forms.lemma(word)
    if _is_infinitive(word) and tag != "VVPP" and (tag == "VVINF" or not _is_infinitive(lemma)):
        return word
    guesses = [lemma, *map(forms.lemma, (lemma, word + "e", word + "em", word + "st", word.removeprefix("ge"))), word]
    if weak := _WEAK_FORM.fullmatch(word):
        guesses += [weak[1] + "en", weak[1] + "n"]
    if found := next(filter(_is_infinitive, guesses), ""):
        return found
    # A particle that the dictionary does not have with this verb.
    for start in range(2, min(10, len(word) - SHORTEST_PART)):
        if word[:start] in forms and _is_infinitive(lemma := forms.lemma(word[start:])):
            return word[:start] + lemma
    return word


@lru_cache(maxsize=20_000)
def _known_noun(word: str) -> str:
    if word in _NOUNS:
        return _NOUNS[word]
    forms, noun = word_forms("de"), word.capitalize()
    lemma = forms.lemma(noun)
    if lemma.islower():  # the verb that is spelt alike
        endings = ("s", "n", "en", "es")
        bases = (base for base in (noun, noun[:-1], noun[:-2]) if base in (forms.lemma(base + end) for end in endings))
        lemma = next(bases, "")
    if not lemma:
        return forms.lemma(word[:-1].upper() + "s").lower() if word.endswith("s") else ""  # "DVDs"
    if len(word) <= 3 and not word.endswith(("s", "e")):  # it has abbreviations written out
        return word
    # An adjective with a capital. Participles name people: "der Angestellte", "ein Angestellter".
    ending = _ENDING.fullmatch(lemma.lower())
    if ending and _is_stem(ending[1]) and ending[1].capitalize() + "em" in forms and lemma + "s" not in forms:
        return ending[1] + "e" if _PARTICIPLE.fullmatch(ending[1]) else _known_adjective(ending[1] + "em", True)
    return lemma.lower()


@lru_cache(maxsize=20_000)
def _noun(word: str) -> str:
    start, hyphen, last = word.rpartition("-")
    if hyphen:
        return start + hyphen + _noun(last)
    if not _known_noun(word) and (adjective := _known_adjective(word, True)):
        return adjective
    if not _known_noun(word) and _is_infinitive(word):  # "das Entsperren" is no plural of "Sperre"
        return word
    for place in (0, *range(3, len(word) - SHORTEST_PART + 1)):
        if lemma := _known_noun(word[place:]):
            return word[:place] + _without_gender(lemma)
    derived = _DERIVED_NOUN.fullmatch(word)
    return derived[1] or derived[2] if derived else word


def _without_gender(noun: str) -> str:
    forms, feminine = word_forms("de"), _FEMININE.fullmatch(noun)
    if not feminine or noun.capitalize() + "nen" not in forms:
        return noun
    plain = feminine[1].translate(_WITHOUT_UMLAUTS)
    bases = (feminine[1], feminine[1] + "e", plain, plain + "e")
    return next((base for base in bases if forms.lemma(base.capitalize()).lower() == base), noun)
