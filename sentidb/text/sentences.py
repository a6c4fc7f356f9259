"""Finds where sentences start, from spelling and spacing alone."""

import numpy as np

from sentidb.text import vocabulary as v
from sentidb.text.analysis import MAX_SENTENCE_TOKENS
from sentidb.text.arrays import Mask, Numbers, following, has_bits, latest, previous

_UPPER = v.CAPITALISED | v.SHOUTED


def sentence_starts(spelling: Numbers, spaced: Mask, breaks: Numbers, opens_passage: Mask, whole: Mask) -> Mask:
    """`breaks` counts the line breaks before each token."""

    def has(bits: int) -> Mask:
        return has_bits(spelling, bits)

    inside = ~opens_passage
    upper, opener = has(_UPPER), has(v.OPENER)
    # These belong to the sentence before them: further marks, smileys, and a quote or bracket that closes.
    closes = has(v.CLOSER) & (~previous(spaced) | spaced)
    trails = (has(v.STOP | v.ELLIPSIS | v.SMILEY) | closes) & inside
    body = latest(~trails)

    def after(mask: Mask) -> Mask:
        """The mask holds for the last token of a sentence's body, or for one that trails it."""
        return previous(mask | (latest(mask) > body) | mask[body])

    shortened = has(v.STOP) & previous(has(v.ABBREVIATION)) & inside
    # 'It was "great!" and cheap' goes on.
    quoted = previous(closes) & has(v.LOWER) & previous(spaced)
    starts = after(has(v.STOP) & ~shortened) & ~quoted & ~has(v.COMMA) | after(has(v.STOP)) & opener
    starts |= after(has(v.ELLIPSIS | v.SMILEY)) & upper
    starts |= after(has(v.DOTTED)) & opener & ~previous(has(v.SMALL))
    # Some dumps put the title before the text with no mark between them: "Great stay We came in May".
    after_word = previous(has(v.LOWER | _UPPER) & ~has(v.SMALL) & spaced)
    starts |= opener & ~has(v.LETTER) & after_word & following(has(v.LOWER) & inside)
    # A line break was lost: "too brightKeyboard is fine".
    starts |= has(v.CAPITALISED) & previous(has(v.ALPHABETIC) & ~spaced) & ~has(v.LETTER)
    # A single line break may only wrap a line.
    unfinished = previous(has(v.SMALL | v.COMMA))
    starts |= (breaks == 1) & ~has(v.LOWER) & ~unfinished
    starts = (starts & ~trails) | (breaks > 1)
    starts = (starts & ~whole) | opens_passage

    position = np.arange(len(starts), dtype=np.int32) - latest(starts)
    starts[np.flatnonzero(position % MAX_SENTENCE_TOKENS == 0)] = True
    return starts
