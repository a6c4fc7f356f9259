"""Steps from many tokens at once to their neighbours, without leaving the clause."""

from collections.abc import Iterator

import numpy as np

from sentidb.text.arrays import Mask, Numbers, following
from sentidb.text.terms import BOUNDARY

# How many tokens away a negator or an adjective still has an effect (Saad and Mathiak 2013).
WINDOW = 4


class Clauses:
    def __init__(self, roles: Numbers, opens_sentence: Mask) -> None:
        self.roles = roles
        closes_sentence = following(opens_sentence)
        closes_sentence[-1] = True
        self._at_edge = {-1: opens_sentence, 1: closes_sentence}

    def places(self, roles: int) -> Numbers:
        return np.flatnonzero((self.roles & roles) != 0)

    def has(self, places: Numbers, roles: int) -> Mask:
        found: Mask = (self.roles[places] & roles) != 0
        return found

    def walk(self, starts: Numbers, step: int, reach: int) -> Iterator[tuple[Numbers, Numbers]]:
        """For each distance: which of the starts get that far, and the places that they reach."""
        walkers, places = np.arange(len(starts)), starts
        for _ in range(reach):
            going = ~self._at_edge[step][places]
            walkers, places = walkers[going], places[going] + step
            going = ~self.has(places, BOUNDARY)
            walkers, places = walkers[going], places[going]
            yield walkers, places
