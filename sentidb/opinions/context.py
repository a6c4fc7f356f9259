"""Weighs doubtful opinions against the clear ones around them: a sentence keeps its tone until a word like "but"."""

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions import grammar as g
from sentidb.opinions.tokens import Tokens
from sentidb.text.arrays import Mask, Numbers


def out_of_tone(tokens: Tokens, places: Numbers, polarity: NDArray[np.float32], doubtful: Mask) -> Mask:
    """As "small" in "the bar is small, cosy and friendly"."""
    stretch = np.cumsum(tokens.opens_sentence | tokens.has(g.CONTRAST))[places]
    praised, criticised = (np.bincount(stretch, ~doubtful & side)[stretch] > 0 for side in (polarity > 0, polarity < 0))
    return doubtful & (polarity * (praised.astype(np.int8) - criticised) < 0)
