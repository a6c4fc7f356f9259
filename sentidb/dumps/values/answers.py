"""Prose that comes in pieces: answers to questions, and what was liked and disliked."""

import re
from collections.abc import Iterator
from typing import Any

from sentidb.dumps.columns.names import rank, squash
from sentidb.dumps.values.cells import kind_of

# What sites and exports put in the place of an answer. It is no part of the review's text.
PLACEHOLDER = re.compile(
    r"\W*(no (negatives?|positives?|cons|pros|comments?|complaints?)|n\W?a|k\W*a|none|nil|null|nan|no|nope|"
    r"(absolutely )?nothing( really| at all| much| in particular| to (dislike|report|complain about))?|"
    r"(gar |eigentlich )?(nichts|nix)|keine( angaben?)?|there are no comments available for this review|"
    r"diese bewertung enthält keinen kommentar)\W*|[-–—.,/?!_ ]*",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    "(?:question|frage|prompt|q|topic|thema|category|kategorie|type|name|label|title|id|key)(?:text)?"
)
_ANSWER = re.compile("(?:answer|antwort|response|a|value)(?:text)?")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NONE = _words("no none nothing nil zero keine keinen keins keinerlei kein nichts nix")
_NOT = _words("not t cannot cant dont didnt havent couldnt wasnt never hard difficult nicht")
_SOME = _words("any anything much many one thing things viel viele")
_FILLER = _words("""
    i we me us my our you it its theres there this that the a an is are was were be been has have had haven hasn do
    does did don doesn didn can could couldn wasn isn aren weren would s ve m am of to at in on as for from about with
    so far yet now right here all really honestly absolutely actually truly personally currently real major big
    serious significant particular specific such single whatsoever think come comes came mind find found see seen saw
    say speak mention mentioning worth report note noted notice noticed add list share know aware experienced
    encountered ich wir mir uns es da gibt gab ist sind war waren habe haben hatte hatten hat kann konnte konnten
    fällt fiel ein zu bisher bislang jetzt bis momentan aktuell derzeit zurzeit noch eigentlich wirklich absolut gar
    überhaupt spontan gefunden finden festgestellt feststellen aufgefallen bekannt sagen berichten nennenswertes
    nennenswerten
""")
_IDIOMS = re.compile(
    r"\b((at|for) (this|the|present) (time|moment|point|stage)|off the top of my head|(un)?till? (now|date)|to date|"
    r"working (here|there)|(this|the) (company|job|place|hotel|stay|product|app)|im moment|zur zeit)\b"
)
# What a reviewer denies under each heading in order to say that there is nothing.
_DENIED = {
    "positive": _words("pro pros positive positives upside upsides advantages good like liked vorteile positives gut"),
    "negative": _words("""
        con cons negative negatives downside downsides drawback drawbacks disadvantage disadvantages bad wrong dislike
        disliked complain complaint complaints fault faults issue issues problem problems criticise criticize improve
        change unhappy experiences nachteil nachteile negatives schlechtes mängel probleme beanstandungen auszusetzen
        meckern bemängeln beanstanden kritik kritikpunkte
    """),
}
_ALL_IS_WELL = re.compile(
    r"\b(everything|all|alles|(?:it|this)(?= (?:is|was)))( (is|was|war|ist))?( \w+ly| just| sehr)? "
    r"(good|great|fine|perfect|excellent|ok|okay|gut|super|bestens|perfekt|top|prima|in ordnung)|"
    r"(i |we )?(liked?|loved?) (everything|it all)"
)
_CONTRAST = re.compile(
    r"(?i)\b(but|except|though|although|however|only|apart|other than|maybe|perhaps|if|aber|außer|nur|jedoch|"
    r"vielleicht|höchstens|bis auf)\b"
)


def labelled_stretch(answer: str, label: str | None) -> tuple[int, str | None]:
    """Where analysis starts in an answer, and under which label. "No cons so far" is no complaint."""
    first = re.match(r"[^.!\n;,–-]{0,120}(?:[.!\n;,–-]+\s*|$)", answer)
    if not (label and first and _says_nothing(first[0], label)):
        return 0, label
    return first.end(), label if _CONTRAST.search(answer, first.end()) else None


def _says_nothing(sentence: str, label: str) -> bool:
    spoken = " ".join(re.findall(r"[^\W_]+", sentence.lower()))
    if label == "negative" and (praise := _ALL_IS_WELL.search(spoken)) and praise.end() == len(spoken):
        spoken = spoken[: praise.start()] or "nothing"
    words, denied = set(_IDIOMS.sub("", spoken).split()), _DENIED[label]
    if label == "negative" and words & _NOT and words & (_NONE | {"think"}):
        denied |= {"like", "enjoy", "love"}  # "Nothing that I did not like"
    denies = words & _NONE or (words & _NOT and words & (_SOME | denied))
    return bool(denies) and not words - _NONE - _NOT - _SOME - _FILLER - denied


def side_of(question: str) -> str | None:
    """The label that a question gives its answer."""
    return next((label for role, label in _SIDES if rank(question, role) is not None), None)


_SIDES = (("liked", "positive"), ("disliked", "negative"))


def holds_answers(value: Any) -> bool:
    """Not so a list of comments, which have authors or dates of their own."""
    entry = value[0] if isinstance(value, list) and value else value
    return isinstance(entry, dict) and all(rank(key, role) is None for key in entry for role in ("author", "date"))


def answers_in(value: Any) -> list[tuple[str, str]]:
    """The questions and their answers in a list of objects. Of one text in two forms, the plain one."""
    found = list(_pairs(value))
    return [pair for pair in found if "html" not in pair[0].lower()] or found


def _pairs(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        for entry in value:
            yield from _pairs(entry)
    elif isinstance(value, str):
        yield from [("", value)] if kind_of(value) == "words" else ()
    elif isinstance(value, dict):
        questions = [key for key in value if _QUESTION.fullmatch(squash(key))]
        answers = [key for key in value if key not in questions and _is_answer(key)]
        asked = " ".join(value[key] for key in questions[:1] if isinstance(value[key], str))
        for key in answers or [key for key in value if not questions]:
            yield from ((inner or asked or key, text) for inner, text in _pairs(value[key]))


def _is_answer(key: str) -> bool:
    return bool(_ANSWER.fullmatch(squash(key))) or rank(key, "text") in (0, 1)
