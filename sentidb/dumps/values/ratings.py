"""The ways in which files spell a rating."""

import re
from functools import lru_cache
from typing import NamedTuple

from sentidb.dumps.values.labels import keyword

_NUMBER = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d{1,2})?"
_UNIT = r"(?:stars?|stern(?:e|en)?|points?|punkten?|bubbles?|étoiles?|estrellas?|stelle|sterren|[★⭐*]\ufe0f?)"
_LEAD = r"(?:rated|rating|scored?|bewertet|bewertung|mit|note|about|approx|ca|circa|etwa|ui|bubble|label|stars?)"
_RATING = re.compile(
    rf"(?:{_LEAD}[.:]?\s*)*~?(?P<value>[+-]?{_NUMBER})[\s-]*{_UNIT}?\s*"
    rf"(?:(?:/|out of|of|von|aus|sur|de|su|van)\s*(?P<top>{_NUMBER})\s*{_UNIT}?|(?P<percent>%))?"
    r"(?:\s*rating|\s*[-–(=:]\s*[^\W\d]+(?: [^\W\d]+){0,2}\)?)?"
)
_SPELLED = re.compile(rf"(one|two|three|four|five|eins?|zwei|drei|vier|fünf)(?: {_UNIT})?")
_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER_WORDS |= {"ein": 1, "eins": 1, "zwei": 2, "drei": 3, "vier": 4, "fünf": 5}
_DRAWN = re.compile(r"([★⭐*]{1,10})(1⁄2)?(☆*)")
LONGEST = 60


class Rating(NamedTuple):
    value: float
    top: float | None = None  # the 5 of "4 out of 5"


@lru_cache(maxsize=2048)
def read_rating(cell: str) -> Rating | None:
    if len(cell) > LONGEST and len(cell := cell.strip()) > LONGEST:
        return None
    text = keyword(re.sub(r"^\s*[.](?=\d)", "0.", cell)).replace("−", "-")
    if found := _RATING.fullmatch(text):
        top = 100.0 if found["percent"] else _number(found["top"]) if found["top"] else None
        return Rating(_number(found["value"]), top) if top is None or top > 1 else None
    if found := _SPELLED.fullmatch(text):
        return Rating(float(_NUMBER_WORDS[found[1]]))
    if found := _DRAWN.fullmatch(text.replace("\ufe0f", "").replace(" ", "")):
        value = len(found[1]) + (0.5 if found[2] else 0.0)
        return Rating(value, float(len(found[1]) + bool(found[2]) + len(found[3])) if found[3] else None)
    return None


def _number(text: str) -> float:
    return float(text.replace(",", "."))
