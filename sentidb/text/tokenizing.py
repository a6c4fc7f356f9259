"""Turns a batch of passages into columns of tokens and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentidb.text.analysis import Passage, Sentences
from sentidb.text.arrays import Mask, Numbers, following, previous, take
from sentidb.text.cleaning import PARAGRAPH_BREAK, clean_with_cuts
from sentidb.text.sentences import sentence_starts
from sentidb.text.vocabulary import Vocabulary

# By code point, as `str.split` sees it. The last entry stands for all higher ones, none of which is a space.
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])


@dataclass(frozen=True)
class Batch:
    """Each array has one value per token."""

    word: Numbers
    spelling: Numbers
    spaced: Mask  # white space follows
    opens_passage: Mask
    opens_sentence: Mask
    start: NDArray[np.int32]  # in the passage as it came
    end: NDArray[np.int32]
    sentences: Sentences


def tokenize(passages: Sequence[Passage], vocabulary: Vocabulary) -> Batch:
    text, passage_starts, cuts = _joined(passages)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.int32)
    word, start, end = _words(text, codes, vocabulary)
    spelling = take(vocabulary.spellings, word)
    spaced = following(start) > end

    def marks_before(offsets: Numbers) -> Numbers:
        return np.bincount(np.searchsorted(start, offsets), minlength=len(start) + 1)[:-1]

    first_tokens = np.searchsorted(start, passage_starts)
    sizes = np.diff(first_tokens, append=len(start))
    opens_passage = marks_before(passage_starts) > 0
    spaced &= ~following(opens_passage)
    breaks = marks_before(np.flatnonzero(codes == ord("\n")))
    if PARAGRAPH_BREAK in text:
        breaks += 2 * marks_before(np.flatnonzero(codes == ord(PARAGRAPH_BREAK)))
    whole = np.repeat(np.array([passage.whole for passage in passages], dtype=np.bool_), sizes)
    opens_sentence = sentence_starts(spelling, spaced, breaks, opens_passage, whole)

    bounds = np.append(np.flatnonzero(opens_sentence), len(word))
    passage = np.searchsorted(first_tokens, bounds[:-1], side="right") - 1
    dropped = np.append(0, np.cumsum(cuts[:, 1]))

    def as_it_came(offsets: Numbers) -> Numbers:
        shifted: Numbers = offsets + dropped[np.searchsorted(cuts[:, 0], offsets, side="right")]
        return shifted

    # Measured from the space before the passage, since a cut may lie at its very start.
    origin = np.repeat(as_it_came(passage_starts - 1) + 1, sizes)
    first, last = ((as_it_came(offsets) - origin).astype(np.int32) for offsets in (start, end))
    cleaned = _changed(text, start[bounds[:-1]], end[bounds[1:] - 1], cuts[:, 0])
    sentences = Sentences(bounds, passage.astype(np.int32), first[bounds[:-1]], last[bounds[1:] - 1], cleaned)
    return Batch(word, spelling, spaced, opens_passage, opens_sentence, first, last, sentences)


def _changed(text: str, starts: Numbers, ends: Numbers, cuts: Numbers) -> dict[int, str]:
    """The spans of the clean text in which a change ends, by their number."""
    changed = np.searchsorted(cuts, ends, side="right") > np.searchsorted(cuts, starts, side="right")
    return {number: text[starts[number] : ends[number]] for number in np.flatnonzero(changed).tolist()}


def _joined(passages: Sequence[Passage]) -> tuple[str, Numbers, Numbers]:
    """The clean passages with a space after each, where each starts, and the cuts that cleaning made."""
    texts, starts, all_cuts = [], [], []
    length = 0
    for passage in passages:
        text, cuts = clean_with_cuts(passage.text)
        texts.append(text)
        starts.append(length)
        if cuts:
            all_cuts += [(length + offset, dropped) for offset, dropped in cuts]
        length += len(text) + 1
    return (
        " ".join([*texts, ""]),
        np.array(starts, dtype=np.int64),
        np.array(all_cuts, dtype=np.int64).reshape(-1, 2),
    )


def _words(text: str, codes: Numbers, vocabulary: Vocabulary) -> tuple[Numbers, Numbers, Numbers]:
    """Each token's word, and its offsets in the text."""
    chunks = text.split()
    chunk = np.fromiter(map(vocabulary.__getitem__, chunks), dtype=np.int64, count=len(chunks))
    first = take(vocabulary.chunk_bounds, chunk)
    sizes = take(vocabulary.chunk_bounds, chunk + 1) - first
    first_token = np.cumsum(sizes) - sizes
    chunk_of_token = np.repeat(np.arange(len(chunks)), sizes)
    word = take(vocabulary.chunk_words, np.arange(len(chunk_of_token)) + (first - first_token)[chunk_of_token])

    is_text = ~_IS_SPACE.take(codes, mode="clip")
    chunk_start = np.flatnonzero(is_text & ~previous(is_text))
    lengths = take(vocabulary.lengths, word)
    unspaced_start = np.cumsum(lengths) - lengths
    start = unspaced_start + (chunk_start - unspaced_start[first_token])[chunk_of_token]
    return word.astype(np.int64), start, start + lengths
