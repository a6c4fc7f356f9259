"""Pairs each adjective with the noun that it describes."""

import numpy as np
from numpy.typing import NDArray

from sentidb.text import terms as t
from sentidb.text.clauses import LEFT, RIGHT, WINDOW, Clauses


def nouns(clauses: Clauses) -> NDArray[np.int32]:
    """Per token, the place of an adjective's noun, or -1."""
    noun, adjective, adverb = clauses.has(t.NOUN), clauses.has(t.ADJECTIVE), clauses.has(t.ADVERB)
    adjectives = np.flatnonzero(adjective)

    # In "clean, quiet and very cheap" neither the comma nor "and" ends the clause.
    joins = clauses.has(t.COORDINATOR) & clauses.after(adjective)
    after = clauses.nearest(adjective, np.flatnonzero(joins), RIGHT, adverb | clauses.has(t.COORDINATOR))
    joins[joins] = after >= 0
    joins |= clauses.after(joins) & clauses.has(t.COORDINATOR)
    in_clause = clauses.inside | joins
    in_list = (adjective | adverb | joins) & in_clause

    after_copula = clauses.nearest(clauses.has(t.COPULA), adjectives, LEFT, in_list, 2 * WINDOW) >= 0
    after_noun = clauses.nearest(noun, adjectives, LEFT, in_list) >= 0
    modifier = clauses.has(t.MODIFIER) & clauses.inside
    ahead = np.where(
        after_copula | after_noun,
        clauses.nearest(noun, adjectives, RIGHT, modifier),
        clauses.nearest(noun, adjectives, RIGHT, modifier | in_list),
    )
    ends_heading = clauses.has(t.COLON) & clauses.after(noun)  # "Rooms: small"
    behind = clauses.nearest(noun, adjectives, LEFT, in_clause | ends_heading)
    further_ahead = clauses.nearest(noun, adjectives, RIGHT, in_clause)

    # A German tag says which kind an adjective is. In English, what stands around it does.
    is_predicative = clauses.has(t.PREDICATIVE)[adjectives]
    cases = [
        (clauses.has(t.ATTRIBUTIVE)[adjectives] & (further_ahead >= 0), further_ahead),
        (~is_predicative & (ahead >= 0), ahead),
        (is_predicative & clauses.before(adjective)[adjectives], np.full_like(ahead, -1)),  # "wirklich gut"
        (after_copula | (behind >= 0), behind),
        (clauses.before(clauses.has(t.COPULA))[adjectives], further_ahead),  # "schön ist das Zimmer"
    ]
    paired = np.full(len(noun), -1, dtype=np.int32)
    paired[adjectives] = np.select([when for when, _ in cases], [place for _, place in cases], ahead)
    return paired


def heads(clauses: Clauses) -> NDArray[np.int32]:
    """Per token, the last noun of the run of nouns that it is in or stands before."""
    noun = clauses.has(t.NOUN)
    is_head = noun & ~clauses.before(noun)
    within = (noun | clauses.has(t.MODIFIER)) & clauses.inside
    within |= clauses.has(t.ADVERB) & clauses.before(clauses.has(t.ADJECTIVE))
    places = np.flatnonzero(within & ~is_head)
    head = np.where(is_head, np.arange(len(noun)), -1).astype(np.int32)
    head[places] = clauses.nearest(is_head, places, RIGHT, within, 2 * WINDOW)
    return head
