"""Answers that say nothing, such as "N/A" or "No cons so far". Each language lists its own in non_answers.toml."""

import re
import tomllib

from sentidb.languages import LANGUAGES

# A row's language is not known yet, so all apply.
_FILES = (language.folder / "non_answers.toml" for language in LANGUAGES.values())
_LISTS = [tomllib.loads(file.read_text(encoding="utf-8")) for file in _FILES if file.exists()]


def _words(name: str) -> frozenset[str]:
    return frozenset(word for lists in _LISTS for word in lists["words"].get(name, "").split())


def _any_of(name: str) -> str:
    return "(?:" + "|".join(pattern for lists in _LISTS for pattern in lists["patterns"].get(name, ())) + ")"


_NONE, _NOT, _SOME, _FILLER = map(_words, ("none", "not", "some", "filler"))
_LIKING, _RECALLING = _words("liking"), _words("recalling")
_DENIED = {label: _words(label) for label in ("positive", "negative")}
_PLACEHOLDER = re.compile(rf"\W*{_any_of('placeholder')}\W*|[-–—.,/?!_ ]*", re.IGNORECASE)
_IDIOMS = re.compile(rf"\b{_any_of('idiom')}\b")
_ALL_IS_WELL = re.compile(rf"\b{_any_of('all_is_well')}$")
_CONTRAST = re.compile(rf"\b{_any_of('contrast')}\b", re.IGNORECASE)


def is_placeholder(answer: str) -> bool:
    """Whether a site or an export put it in the place of an answer. It is then no part of the review's text."""
    return len(answer) <= 80 and _PLACEHOLDER.fullmatch(answer) is not None


def labelled_stretch(answer: str, label: str | None) -> tuple[int, str | None]:
    """Where analysis starts in an answer, and under which label. "No cons so far" is no complaint."""
    first = re.match(r"[^.!\n;,–-]{0,120}(?:[.!\n;,–-]+\s*|$)", answer)
    if not (label and first and _says_nothing(first[0], label)):
        return 0, label
    return first.end(), label if _CONTRAST.search(answer, first.end()) else None


def _says_nothing(sentence: str, label: str) -> bool:
    spoken = " ".join(re.findall(r"[^\W_]+", sentence.lower()))
    if label == "negative" and (praise := _ALL_IS_WELL.search(spoken)):
        if not praise.start():
            return True
        spoken = spoken[: praise.start()]
    words, denied = set(_IDIOMS.sub("", spoken).split()), _DENIED[label]
    if label == "negative" and words & _NOT and words & (_NONE | _RECALLING):
        denied |= _LIKING
    denies = words & _NONE or (words & _NOT and words & (_SOME | denied))
    return bool(denies) and not words - _NONE - _NOT - _SOME - _FILLER - denied
