"""The labels of reviews and sentences, and the signs that stand for them in tables and arrays."""

from typing import Literal

Label = Literal["positive", "neutral", "negative"]
SIGNS = {"positive": 1, "neutral": 0, "negative": -1}
LABELS = {sign: label for label, sign in SIGNS.items()}

# The expressions of an opinion that only a sentence's own label makes, as of "Location" in a column of likes.
LIKED, DISLIKED = "liked", "disliked"
