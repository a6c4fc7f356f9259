"""The ways in which files spell a label."""

import unicodedata
from functools import lru_cache

# These words are a label under any column name.
POLARITIES = {
    word: label
    for label, words in {
        "positive": "positive positiv pos",
        "negative": "negative negativ neg",
        "neutral": "neutral neu neut mixed gemischt conflict",
    }.items()
    for word in words.split()
}
ANSWERS = dict.fromkeys(("true", "yes", "ja", "wahr"), "positive") | dict.fromkeys(
    ("false", "no", "nein", "falsch"), "negative"
)
_VERDICTS = {
    word: label
    for label, words in {
        "positive": "+,p,y,j,good,gut,great,excellent,ausgezeichnet,hervorragend,recommended,empfohlen,fresh,"
        "like,liked,up,thumbs up,happy,satisfied,zufrieden,👍",
        "negative": "bad,schlecht,poor,terrible,mangelhaft,ungenügend,not recommended,nicht empfohlen,rotten,"
        "dislike,disliked,down,thumbs down,not happy,unhappy,dissatisfied,unzufrieden,👎",
        "neutral": "average,ok,okay,fair,mittel,befriedigend,neither satisfied nor dissatisfied,weder noch,teils/teils,"
        "teils teils",
    }.items()
    for word in words.split(",")
}
_WORDS = POLARITIES | ANSWERS | _VERDICTS
_DEGREES = ("very ", "sehr ", "extremely ", "somewhat ", "mostly ", "slightly ", "eher ")


def keyword(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("_", " ").strip(" \t\r\n.!\"'\0").lower()


@lru_cache(maxsize=256)
def read_label(cell: str) -> str | None:
    """The label that a word stands for. What a number stands for depends on the whole column."""
    word = keyword(cell)
    return _WORDS.get(word.partition(" ")[2] if word.startswith(_DEGREES) else word)


def label_of_stars(stars: float) -> str:
    return "negative" if stars < 2.5 else "positive" if stars >= 3.5 else "neutral"
