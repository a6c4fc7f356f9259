"""A batch's opinions as records, which each step may drop or add to."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions.found import Opinions

_PLACES = (
    "sentence", "aspect", "expression", "word", "expression_first", "expression_last",
    "target_first", "target_last", "clause_first", "clause_last",
)  # fmt: skip
# The fields mean what they do in `Opinions`, and `noun` is the head of the target.
OPINION = np.dtype([*((name, np.int32) for name in (*_PLACES, "noun")), ("polarity", np.float32), ("turned", np.bool_)])
MENTION = np.dtype([(name, np.int32) for name in ("sentence", "aspect", "first", "last")])


@dataclass
class Said:
    names: list[str]  # of aspects and of expressions
    opinions: NDArray[np.void]
    mentions: NDArray[np.void]  # the noun phrases, in token order

    @classmethod
    def of(cls, found: Opinions, sentence_bounds: NDArray[np.int64]) -> "Said":
        opinions = np.empty(len(found), dtype=OPINION)
        for name in (*_PLACES, "polarity", "turned"):
            opinions[name] = getattr(found, name)
        opinions["expression"] += len(found.aspects)
        # A target may go on past its head, as in "choice of drinks".
        heads = np.concatenate([found.mention_last, [-1]])
        opinions["noun"] = heads[
            np.where(found.aspect < 0, -1, np.searchsorted(found.mention_last, found.target_first))
        ]
        mentions = np.empty(len(found.mention_last), dtype=MENTION)
        mentions["sentence"] = np.searchsorted(sentence_bounds, found.mention_last, side="right") - 1
        mentions["aspect"] = found.mention_aspect
        mentions["first"], mentions["last"] = found.mention_first, found.mention_last
        return cls([*found.aspects, *found.expressions], opinions, mentions)

    def number(self, name: str) -> int:
        """Make room for one more name."""
        self.names.append(name)
        return len(self.names) - 1

    def add(self, opinions: NDArray[np.void]) -> None:
        both = np.concatenate([self.opinions, opinions])
        self.opinions = both[np.argsort(both["sentence"], kind="stable")]
