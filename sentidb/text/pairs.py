"""Pairs each adjective with the noun that it describes."""

import numpy as np
from numpy.typing import NDArray

from sentidb.text import terms as t
from sentidb.text.clauses import WINDOW, Clauses


def nouns(clauses: Clauses) -> NDArray[np.int32]:
    noun = np.full(len(clauses.roles), -1, dtype=np.int32)
    adjectives = clauses.places(t.ADJECTIVE)
    for sides in zip(clauses.walk(adjectives, 1, WINDOW), clauses.walk(adjectives, -1, WINDOW), strict=True):
        for walkers, places in sides:
            found = clauses.has(places, t.NOUN) & (noun[adjectives[walkers]] < 0)
            noun[adjectives[walkers[found]]] = places[found]
    return noun
