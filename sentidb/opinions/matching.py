"""Finds a phrasebook's entries in all tokens of a batch at once, by walking a trie."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions.phrasebook import GAP, Entry, Kind
from sentidb.text.arrays import Mask, Numbers

# The most tokens that an expression spans.
REACH = 12
_FILTER_BITS = 20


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
    ends_sentence: Mask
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

        source, symbol, target, over_gap = np.array(edges, dtype=np.int64).reshape(-1, 4).T
        self._edges = _Multimap(source * len(self.symbols) + symbol, np.arange(len(source)))
        self._target, self._over_gap = target, over_gap.astype(np.bool_)
        self._ends = _Multimap(*np.array(ends, dtype=np.int64).reshape(-1, 2).T)
        self._loops = np.isin(np.arange(len(states) + 1), loops)
        self._goes_on = np.isin(np.arange(len(states) + 1), source)
        self._starts = np.isin(np.arange(len(self.symbols)), symbol[source == 0])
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
        # Of equal weights the shorter wins, and then the one that was found first.
        count = len(found.entry)
        rank = ((self._weights[found.entry] * REACH - (found.last - found.first)) * count) - np.arange(count)
        token, match = found.tokens()
        best = np.zeros(len(stream.term), dtype=np.int64)
        claims = ~self._is_marker[found.entry][match]
        np.maximum.at(best, token[claims], rank[match[claims]])
        # A marker may share its word with an expression ("I wish"), but yields to a longer one.
        rank += self._is_marker[found.entry] * (4 * REACH * count)
        kept = np.ones(count, dtype=np.bool_)
        kept[match[best[token] > rank[match]]] = False
        found = found.where(kept)
        return found.where(np.argsort(found.first, kind="stable"))

    def _walk(self, symbols: NDArray[np.int32], stream: Stream) -> list[Matches]:
        first = np.flatnonzero(self._starts[symbols].any(axis=1)[stream.term])
        state, used = np.zeros((2, len(first)), dtype=np.int64)
        in_gap = np.zeros(len(first), dtype=np.bool_)
        found = []
        for offset in range(REACH):
            place = first + offset
            keys = state[:, None] * len(self.symbols) + symbols[stream.term[place]]
            walker, edge = self._edges.look_up(keys.ravel())
            walker //= symbols.shape[1]
            allowed = self._over_gap[edge] | ~in_gap[walker]
            walker, reached = walker[allowed], self._target[edge[allowed]]
            taken = used[walker] | 1 << offset
            ended, entry = self._ends.look_up(reached)
            found.append(Matches(entry, first[walker[ended]], place[walker[ended]], taken[ended]))

            going = self._goes_on[reached]
            passed_over = stream.passed_over[place]
            waiting = np.flatnonzero((passed_over | self._loops[state]) & (state > 0) & ~stream.opens_clause[place])
            first = np.append(first[walker[going]], first[waiting])
            state = np.append(reached[going], state[waiting])
            used = np.append(taken[going], used[waiting])
            in_gap = np.append(np.zeros(going.sum(), dtype=np.bool_), (in_gap | ~passed_over)[waiting])
            inside = ~stream.ends_sentence[first + offset]
            first, state, used, in_gap = first[inside], state[inside], used[inside], in_gap[inside]
            if not len(first):
                break
        return found


def _weight(entry: Entry) -> int:
    """More words outweigh fewer; then a word outweighs a class, and a narrower entry a wider one."""
    words = [element for element in entry.elements if element != GAP]
    narrow = entry.opens or entry.closes or any("/" in word for word in words)
    return 16 * len(words) - 4 * sum(map(str.isupper, words)) + 2 * bool(entry.polarity) + narrow


class _Multimap:
    """From whole numbers to any number of values each."""

    def __init__(self, keys: Numbers, values: Numbers) -> None:
        order = np.argsort(keys, kind="stable")
        self._values = values[order]
        self._keys, self._firsts, self._counts = np.unique(keys[order], return_index=True, return_counts=True)
        # Most keys asked for are missing, and this tells so far sooner than a search.
        self._possible = np.zeros(1 << _FILTER_BITS, dtype=np.bool_)
        self._possible[self._keys & (1 << _FILTER_BITS) - 1] = True

    def look_up(self, keys: Numbers) -> tuple[Numbers, Numbers]:
        """For each value found: which of the keys has it, and the value."""
        asked = np.flatnonzero(self._possible[keys & (1 << _FILTER_BITS) - 1])
        place = np.searchsorted(self._keys, keys[asked]).clip(max=len(self._keys) - 1)
        counts = self._counts[place] * (self._keys[place] == keys[asked])
        starts = np.repeat(self._firsts[place] - (np.cumsum(counts) - counts), counts)
        return np.repeat(asked, counts), self._values[starts + np.arange(len(starts))]
