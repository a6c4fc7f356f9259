"""Finds a phrasebook's entries in all tokens of a batch at once, by walking a trie."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions.phrasebook import GAP, Entry, Kind
from sentidb.text.arrays import Mask, Numbers, runs

# The most tokens that an expression spans.
REACH = 12
_FILTER = 2**20 - 1
# Among a walker's used tokens, this bit says that it has since skipped a word of weight.
_IN_GAP = 1 << REACH


class Matches(NamedTuple):
    entry: Numbers
    first: Numbers
    last: Numbers
    used: Numbers  # as bits from `first` on: the tokens that belong to it

    def where(self, wanted: Mask | Numbers) -> "Matches":
        return Matches(*(column[wanted] for column in self))

    def tokens(self) -> tuple[Numbers, Numbers]:
        """Each token that a match uses, and that match."""
        several = np.flatnonzero(self.used > 1)
        match, offset = np.nonzero(self.used[several, None] >> np.arange(1, REACH) & 1)
        match = several[match]
        return np.append(self.first, self.first[match] + offset + 1), np.append(np.arange(len(self.first)), match)


class Stream(NamedTuple):
    """What matching needs to know of each token."""

    term: Numbers
    passed_over: Mask  # may stand inside any expression
    opens_sentence: Mask
    opens_clause: Mask
    starts_clause: Mask  # no word of weight stands before it in its clause
    closes_clause: Mask  # no more words follow in its clause


class Matcher:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.symbols: dict[str, int] = {"": 0}
        states: dict[tuple[int, str], int] = {}
        edges, ends, loops = [], [], []
        for number, entry in enumerate(entries):
            state = 0
            for before, element in zip(("", *entry.elements), entry.elements, strict=False):
                if element == GAP:
                    continue
                # Leaving a state over a gap is a different way from leaving it at once.
                step = (state, element + GAP * (before == GAP))
                if step not in states:
                    states[step] = len(states) + 1
                    edges += [(state, self._symbol(word), states[step], before == GAP) for word in element.split("|")]
                if before == GAP:
                    loops.append(state)
                state = states[step]
            ends.append((state, number))

        source, symbol, self._target, over_gap = np.array(sorted(edges), dtype=np.int64).reshape(-1, 4).T
        self._over_gap = over_gap.astype(np.bool_)
        self._keys, self._first_edge, self._edge_counts = np.unique(
            source * len(self.symbols) + symbol, return_index=True, return_counts=True
        )
        # Most keys asked for are missing, and this tells so far sooner than a search.
        self._possible = np.zeros(_FILTER + 1, dtype=np.bool_)
        self._possible[self._keys & _FILTER] = True
        # A bit stands for many symbols. A state and a term that share none have no edge between them.
        follows = np.isin(np.arange(len(self.symbols)), symbol[source > 0])
        self._bit = follows.astype(np.int64) << np.arange(len(self.symbols)) % 63
        self._wanted_bits = np.zeros(len(states) + 1, dtype=np.int64)
        np.bitwise_or.at(self._wanted_bits, source, self._bit[symbol])
        end_states, self._ends = np.array(sorted(ends), dtype=np.int64).reshape(-1, 2).T
        self._end_counts = np.bincount(end_states, minlength=len(states) + 1)
        self._is_end = self._end_counts > 0
        self._first_end = np.cumsum(self._end_counts) - self._end_counts
        self._loops = np.isin(np.arange(len(states) + 1), loops)
        self._goes_on = np.isin(np.arange(len(states) + 1), source)
        self._opens = np.array([entry.opens for entry in entries], dtype=np.bool_)
        self._closes = np.array([entry.closes for entry in entries], dtype=np.bool_)
        self._is_marker = np.array([entry.kind >= Kind.SUSPENDS for entry in entries], dtype=np.bool_)
        self._weights = np.array([_weight(entry) for entry in entries], dtype=np.int64)

    def _symbol(self, word: str) -> int:
        return self.symbols.setdefault(word, len(self.symbols))

    def find(self, symbols: NDArray[np.int32], stream: Stream) -> Matches:
        """The matches that no weightier one overlaps, in token order. `symbols` has a row for each term."""
        found = Matches(*map(np.concatenate, zip(*self._walk(symbols, stream), strict=True)))
        found = found.where(
            (stream.starts_clause[found.first] | ~self._opens[found.entry])
            & (stream.closes_clause[found.last] | ~self._closes[found.entry])
        )
        is_marker = self._is_marker[found.entry]
        # Of equal weights the shorter wins, and then the one that was found first.
        count = len(found.entry)
        rank = (self._weights[found.entry] * REACH - (found.last - found.first)) * count - np.arange(count)
        # A marker may share its word with an expression ("I wish"), but yields to a longer one.
        rank += is_marker * (4 * REACH * count)
        token, match = found.tokens()
        kept = np.zeros(count, dtype=np.bool_)
        # What lost only to a loser gets its turn: "helpful" in "not too helpful".
        while len(token):
            best = np.zeros(len(stream.term), dtype=np.int64)
            np.maximum.at(best, token, rank[match] * ~is_marker[match])
            kept[match] = True
            kept[match[best[token] > rank[match]]] = False
            taken = np.zeros(len(stream.term), dtype=np.bool_)
            taken[token[kept[match] & ~is_marker[match]]] = True
            is_settled = kept.copy()
            is_settled[match[taken[token]]] = True
            token, match = token[~is_settled[match]], match[~is_settled[match]]
        found = found.where(kept)
        return found.where(np.argsort(found.first, kind="stable"))

    def _walk(self, symbols: NDArray[np.int32], stream: Stream) -> Iterator[Matches]:
        """A walker is where it started, the state that it has reached, and the tokens that it used."""
        # The first step depends on the term alone, so it is looked up once for each.
        term, edge = self._steps(np.zeros(len(symbols), dtype=np.int64), symbols)
        counts = np.bincount(term, minlength=len(symbols))
        first, index = runs((np.cumsum(counts) - counts).take(stream.term), counts.take(stream.term))
        state = self._target[edge].take(index)
        arrived, waiting = (first, state, np.ones_like(first)), (first[:0],) * 3
        bits = np.append(np.bitwise_or.reduce(self._bit[symbols], axis=1).take(stream.term), 0) * ~stream.opens_sentence
        may_skip = ~stream.opens_clause
        for offset in range(1, REACH + 1):
            first, state, used = arrived
            ending = np.flatnonzero(self._is_end.take(state))
            ended, entry = runs(self._first_end.take(state[ending]), self._end_counts.take(state[ending]))
            ended = ending[ended]
            yield Matches(self._ends[entry], first[ended], first[ended] + offset - 1, used[ended])

            going = np.flatnonzero(self._goes_on.take(state))
            first, state, used = (
                np.concatenate([new.take(going), old]) for new, old in zip(arrived, waiting, strict=True)
            )
            if offset == REACH or not len(first):
                return
            place = first + offset
            hopeful = np.flatnonzero(self._wanted_bits.take(state) & bits.take(place) != 0)
            walker, edge = self._steps(state[hopeful], symbols.take(stream.term[place[hopeful]], axis=0))
            walker = hopeful[walker]
            allowed = self._over_gap[edge] | (used[walker] < _IN_GAP)
            walker = walker[allowed]
            arrived = first[walker], self._target[edge[allowed]], used[walker] & ~_IN_GAP | 1 << offset

            passed_over = stream.passed_over.take(place)
            stays = np.flatnonzero((passed_over | self._loops.take(state)) & may_skip.take(place))
            waiting = first.take(stays), state.take(stays), used.take(stays) | ~passed_over.take(stays) * _IN_GAP

    def _steps(self, states: Numbers, symbols: NDArray[np.int32]) -> tuple[Numbers, Numbers]:
        """The edges that leave each state by one of its row of symbols, and whose each is."""
        keys = (states[:, None] * len(self.symbols) + symbols).ravel()
        asked = np.flatnonzero(self._possible.take(keys & _FILTER))
        known = np.searchsorted(self._keys[:-1], keys[asked])
        key, edge = runs(self._first_edge[known], self._edge_counts[known] * (self._keys[known] == keys[asked]))
        return asked[key] // symbols.shape[1], edge


def _weight(entry: Entry) -> int:
    """More words outweigh fewer; then a word outweighs a class, and a narrower entry a wider one."""
    words = [element for element in entry.elements if element != GAP]
    narrow = 2 * (entry.opens or entry.closes) or any("/" in word or word == "ABLE" for word in words)
    return 16 * len(words) - 6 * sum(map(str.isupper, words)) + 3 * bool(entry.polarity) + narrow
