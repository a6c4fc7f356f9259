"""Where words and phrases stand. A span is one integer: its sentence, its end, and its first token."""

from collections.abc import Callable

import numpy as np

from sentidb.index.queries.query import AnyOf, Phrase, Text, Word
from sentidb.text.analysis import MAX_SENTENCE_TOKENS
from sentidb.text.arrays import Numbers

# With one bit to spare, no distance reaches from one sentence into the next.
_BITS = MAX_SENTENCE_TOKENS.bit_length() + 1
_PLACE = (1 << _BITS) - 1


def token_spans(sentence: Numbers, position: Numbers) -> Numbers:
    start = position.astype(np.int64)
    return np.sort((sentence << 2 * _BITS) | (start + 1 << _BITS) | start, kind="stable")


def sentences_of(spans: Numbers) -> Numbers:
    return spans >> 2 * _BITS


def starts_of(spans: Numbers) -> Numbers:
    return spans & _PLACE


def ends_of(spans: Numbers) -> Numbers:
    return spans >> _BITS & _PLACE


def find_spans(text: Text, locate: Callable[[Word], Numbers]) -> Numbers:
    """The sorted spans of a text, given those of each word. Of several with one end, the shortest is kept."""
    match text:
        case Word():
            return locate(text)
        case AnyOf(parts):
            return _shortest(np.concatenate([find_spans(part, locate) for part in parts]))
        case Phrase(parts, within):
            spans = find_spans(parts[0], locate)
            for part in parts[1:]:
                if not len(spans):
                    break
                spans = _followed(spans, _all_lengths(part, locate), within)
            return spans


def _all_lengths(text: Text, locate: Callable[[Word], Numbers]) -> Numbers:
    """A longer alternative may start near enough where a shorter one does not."""
    if isinstance(text, AnyOf):
        return np.concatenate([_all_lengths(part, locate) for part in text.parts])
    return find_spans(text, locate)


def _followed(left: Numbers, right: Numbers, within: int) -> Numbers:
    """Each right span, stretched back over the nearest left span that ends close enough before it."""
    left_ends = left >> _BITS
    right_starts = sentences_of(right) << _BITS | starts_of(right)
    nearest = np.searchsorted(left_ends, right_starts, side="right") - 1
    close = (nearest >= 0) & (right_starts - left_ends[nearest] < within)
    return _shortest(right[close] & ~_PLACE | starts_of(left[nearest[close]]))


def _shortest(spans: Numbers) -> Numbers:
    spans = np.sort(spans, kind="stable")
    return np.compress(np.diff(spans >> _BITS, append=-1) != 0, spans)
