"""Steps from many tokens at once to their neighbours, without leaving the sentence."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sentidb.text.arrays import Mask, Numbers, following, has_bits, previous
from sentidb.text.terms import ADJECTIVE, ADVERB, BOUNDARY, COORDINATOR, HYPHEN, MARK

# How many tokens away a negator or an adjective still has an effect (Saad and Mathiak 2013).
WINDOW = 4
LEFT, RIGHT = -1, 1


class Clauses:
    def __init__(self, roles: Numbers, spaced: Mask, opens_sentence: Mask) -> None:
        self._roles = roles
        self._has_neighbour = {LEFT: ~opens_sentence, RIGHT: following(~opens_sentence)}
        dash = self.has(HYPHEN) & (spaced | previous(spaced))
        self.inside = ~(self.has(BOUNDARY) | dash)  # all but the tokens that separate clauses

    def numbers(self) -> NDArray[np.int32]:
        """Per token, its clause. A mark ends a clause and a conjunction opens one, unless they join adjectives."""
        adjective = self.has(ADJECTIVE)
        joins = self.has(COORDINATOR) & self.after(adjective)
        joins[joins] = self.nearest(adjective, np.flatnonzero(joins), RIGHT, self.has(ADVERB | COORDINATOR)) >= 0
        joins |= self.after(joins) & self.has(COORDINATOR)
        separates = ~self.inside & ~joins
        mark = self.has(MARK)
        opens = ~self._has_neighbour[LEFT] | ~mark & (previous(separates & mark) | separates & ~previous(separates))
        return np.cumsum(opens, dtype=np.int32)

    def has(self, roles: int) -> Mask:
        return has_bits(self._roles, roles)

    def before(self, mask: Mask) -> Mask:
        """Whether the mask holds for the next token of the same sentence."""
        return following(mask) & self._has_neighbour[RIGHT]

    def after(self, mask: Mask) -> Mask:
        """Whether the mask holds for the previous token of the same sentence."""
        return previous(mask) & self._has_neighbour[LEFT]

    def walk(self, starts: Numbers, step: int, reach: int, passable: Mask) -> Iterator[tuple[Numbers, Numbers]]:
        """For each distance: which starts get that far over passable tokens, and where they then are."""
        walkers, places = np.arange(len(starts)), starts
        for _ in range(reach):
            going = self._has_neighbour[step][places]
            walkers, places = walkers[going], places[going] + step
            yield walkers, places
            going = passable[places]
            walkers, places = walkers[going], places[going]

    def nearest(self, wanted: Mask, starts: Numbers, step: int, passable: Mask, reach: int = WINDOW) -> Numbers:
        """For each start the place of the first wanted token, or -1."""
        nearest = np.full(len(starts), -1)
        for walkers, places in self.walk(starts, step, reach, passable & ~wanted):
            found = wanted[places]
            nearest[walkers[found]] = places[found]
        return nearest
