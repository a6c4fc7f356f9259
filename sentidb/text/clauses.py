"""Numbers the clauses of a batch."""

import numpy as np
from numpy.typing import NDArray

from sentidb.text.arrays import Mask, previous
from sentidb.text.outline import Outline, covered

_MARKS = ",:-()."
_CONJUNCTIONS = "CUSW"
_BETWEEN_ADJECTIVES = "(?<=A)[,CU]{1,2}(?=R{0,3}A)"


def clauses(outline: Outline, opens_sentence: Mask) -> NDArray[np.int32]:
    """Per token, its clause. A mark ends a clause and a conjunction opens one, unless they join adjectives."""
    is_mark, separates = outline.has(_MARKS), outline.has(_MARKS + _CONJUNCTIONS)
    separates[covered(outline.spans(_BETWEEN_ADJECTIVES))[0]] = False
    opens = ~is_mark & (previous(separates & is_mark) | separates & ~previous(separates | outline.has("\n")))
    return np.cumsum(opens_sentence | outline.per_token(opens, False), dtype=np.int32)
