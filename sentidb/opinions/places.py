"""The tokens of a batch, with steps to their neighbours that stay inside a clause or a sentence."""

import numpy as np

from sentidb.opinions import roles as r
from sentidb.opinions.matching import Stream
from sentidb.opinions.phrasing import Phrasing
from sentidb.text.analysis import Analysis
from sentidb.text.arrays import Mask, Numbers, following, has_bits, previous


class Places:
    """Each array has one entry more than there are tokens, so that the place -1 is a token that is nothing."""

    def __init__(self, phrasing: Phrasing, analysis: Analysis) -> None:
        self.terms = phrasing.describer.describe(analysis.terms)
        self.count = len(analysis.term)
        self.places = np.arange(self.count + 1, dtype=np.int32)
        self._masks: dict[int, Mask] = {}
        bounds = analysis.sentences.bounds
        self.term = _padded(analysis.term, -1).astype(np.intp)
        self.sentence = _padded(np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds)), -1)
        self.passage = _padded(analysis.sentences.passage, -1)[self.sentence]
        self.clause = _padded(analysis.clause, -1)
        self.head = _padded(analysis.head, -1)
        self.noun = _padded(analysis.noun, -1)
        self.negated = np.append(analysis.negated, False)
        self.opens_sentence = self.sentence != np.roll(self.sentence, 1)
        self.opens_clause = self.clause != np.roll(self.clause, 1)
        self.clause_first = self.last(self.opens_clause)
        self.sentence_first = self.last(self.opens_sentence)
        self.clause_last = self.next(following(self.opens_clause))

    def has(self, roles: int, places: Numbers | None = None) -> Mask:
        if roles not in self._masks:
            self._masks[roles] = np.append(has_bits(self.terms.roles, roles), False)
        return self._masks[roles].take(self.term if places is None else self.term.take(places))

    def marked(self, places: Numbers) -> Mask:
        mask = np.zeros(self.count + 1, dtype=np.bool_)
        mask[places] = True
        return mask

    def last(self, mask: Mask) -> Numbers:
        """For each token the last place up to it where the mask holds, or -1."""
        return _spread(mask, backwards=False)

    def next(self, mask: Mask) -> Numbers:
        """For each token the first place from it on where the mask holds, or -1."""
        return _spread(mask, backwards=True)

    def before(self, last: Numbers, places: Numbers, within: Numbers) -> Numbers:
        """What `last` has before each place, if that lies within the same clause, sentence or passage."""
        found = last.take(places - 1)
        return only((within.take(found) == within.take(places)) & (places >= 0), found)

    def after(self, upcoming: Numbers, places: Numbers, within: Numbers) -> Numbers:
        found = upcoming.take(places + 1)
        return only((within.take(found) == within.take(places)) & (places >= 0), found)

    def in_clause(self, mask: Mask) -> Mask:
        """For each token whether the mask holds anywhere in its clause."""
        found = np.zeros(int(self.clause.max()) + 2, dtype=np.bool_)
        found[self.clause[mask]] = True
        return found.take(self.clause)

    def stream(self) -> Stream:
        is_mark = self.has(r.MARK)
        starts = self.opens_clause | previous(self.opens_clause & (is_mark | self.has(r.JOINS | r.DEGREE | r.CONTRAST)))
        return Stream(
            term=self.term[:-1],
            passed_over=self.has(r.ARTICLE | r.DEGREE | r.HYPHEN),
            opens_sentence=self.opens_sentence,
            opens_clause=self.opens_clause,
            starts_clause=starts,
            closes_clause=following(self.opens_clause | is_mark),
        )


def _spread(mask: Mask, backwards: bool) -> Numbers:
    """Each place where the mask holds, over the tokens after it, or over those before it."""
    places = np.flatnonzero(mask[:-1]).astype(np.int32)
    nowhere = np.full(1, -1, dtype=np.int32)
    edges = np.concatenate([[0], places + backwards, [len(mask)]])
    found = np.repeat(np.concatenate([places, nowhere] if backwards else [nowhere, places]), np.diff(edges))
    found[-1] = -1
    return found


def _padded(values: Numbers, nothing: int) -> Numbers:
    return np.append(values, np.array(nothing, dtype=values.dtype))


def first_of(*choices: Numbers) -> Numbers:
    """For each entry the first choice that is a place."""
    chosen = choices[-1]
    for choice in reversed(choices[:-1]):
        chosen = choice + (chosen + 1) * (choice < 0)
    return chosen


def only(condition: Mask, places: Numbers) -> Numbers:
    # Several times as fast as `np.where`, which branches.
    return (places + 1) * condition - 1
