"""The opinions of a batch of analysed text, as columns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Opinions:
    """One entry of each array is an opinion. They are in token order, and tokens are counted through the batch."""

    aspects: list[str]  # in lower case and base form: "front desk"
    expressions: list[str]  # likewise: "rude", "not work", "too small"
    sentence: NDArray[np.int32]
    aspect: NDArray[np.int32]  # its index in `aspects`, or -1 where the text names nothing
    expression: NDArray[np.int32]
    # From -1 to 1, by the text alone. 0 is a candidate ("cold beer"), which only a lexicon can make an opinion.
    polarity: NDArray[np.float32]
    word: NDArray[np.int32]  # the token that carries it, or -1 where several do together
    turned: NDArray[np.bool_]  # a negation or a wish reverses what that word means
    expression_first: NDArray[np.int32]
    expression_last: NDArray[np.int32]
    target_first: NDArray[np.int32]  # -1 where `aspect` is. A pronoun's target may lie in the sentence before
    target_last: NDArray[np.int32]
    clause_first: NDArray[np.int32]  # the stretch that holds both target and expression
    clause_last: NDArray[np.int32]
    # One entry of each of these is a noun phrase that names an aspect, with an opinion or without.
    mention_aspect: NDArray[np.int32]
    mention_first: NDArray[np.int32]
    mention_last: NDArray[np.int32]  # its head

    def __len__(self) -> int:
        return len(self.sentence)


def in_hundredths(polarity: NDArray[np.floating]) -> NDArray[np.int64]:
    """A polarity as it is stored. Rounding makes no opinion a candidate."""
    return np.asarray(np.sign(polarity) * np.clip(np.rint(100 * np.abs(polarity)), 1, 100), dtype=np.int64)
