"""Finds the n-grams of documents, and names each by a hash."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentidb.languages import LANGUAGES
from sentidb.models.arrays import Array, bounds_of
from sentidb.models.inputs.documents import Documents, mix
from sentidb.text.arrays import distinct, ranges
from sentidb.text.negation import negated_forms

# A key is a hash, a mark, its block, and then free bits, so that one sort orders grams and their documents together.
FREE_BITS = np.uint64(22)
FREE_MASK = np.uint64(2**22 - 1)
_BLOCK_MASK = np.uint64(2**26 - 2**22)
_WORD_MARK = np.uint64(2**26)
_HASH_MASK = np.uint64(2**64 - 2**27)
_MOST_GROUP_BITS = 19
_HEADLINE_TOKENS = 10
_EDGE_TOKENS = 30
_LONGEST_SPELLING = 40


class Block(NamedTuple):
    """A kind of gram in one region of a text. The same gram in two blocks is two features."""

    region: str
    words: int
    letters: int  # if not 0, the gram is this many characters within a word
    emphasis: float


WORD_BLOCKS = (
    Block("all", 1, 0, 1.0),
    Block("all", 2, 0, 1.0),
    Block("all", 3, 0, 1.0),
    Block("headline", 1, 0, 1.5),
    Block("headline", 2, 0, 1.5),
    Block("opening", 1, 0, 0.7),
    Block("opening", 2, 0, 0.7),
    Block("ending", 1, 0, 0.7),
    Block("ending", 2, 0, 0.7),
)
BLOCKS = (*WORD_BLOCKS, Block("all", 1, 4, 0.7), Block("all", 1, 5, 0.5), Block("headline", 1, 4, 1.0))
_FAMILIARITY = np.array([{0: 1.0, 4: 0.0, 5: 0.5}[block.letters] for block in BLOCKS])


def block_of(keys: Array) -> Array:
    numbers: Array = ((keys & _BLOCK_MASK) >> FREE_BITS).astype(np.int64)
    return numbers


def familiarity(keys: Array) -> Array:
    """How far each gram shows that the model knows a word of a text. Even nonsense has a few known runs of letters."""
    shares: Array = _FAMILIARITY.take(block_of(keys)) * (keys & _WORD_MARK != 0)
    return shares


def counting_sort(values: Array, groups: Array, count: int) -> tuple[Array, Array]:
    """The values in the order of their groups, and each group's bounds. SciPy's transposition does just that."""
    one_row = values, groups, np.array([0, len(values)], dtype=np.int32)
    by_group = sparse.csr_array(one_row, shape=(1, count)).tocsc()
    return by_group.data, by_group.indptr


def sort_keys(keys: Array) -> Array:
    """Grouped by their first bits, they are nearly in order. NumPy's own sort is slow on some AMD processors."""
    bits = min(len(keys).bit_length() + 1, _MOST_GROUP_BITS)
    grouped = counting_sort(keys, (keys >> np.uint64(64 - bits)).astype(np.int32), 2**bits)[0]
    grouped.sort(kind="stable")
    return grouped


def directory_of(known: Array) -> Array:
    """Where each range of hashes starts among sorted keys. Few ranges hold more than one."""
    bits = (2 * len(known) + 2).bit_length()
    return np.searchsorted(known, np.arange(2**bits, dtype=np.uint64) << np.uint64(64 - bits)).astype(np.int32)


def locate(known: Array, directory: Array, keys: Array) -> tuple[Array, Array]:
    """Which keys are known, and their places. Several times as fast as a binary search."""
    if not len(known):
        return directory[:0], directory[:0]
    place = directory.take((keys >> np.uint64(65 - len(directory).bit_length())).view(np.int64))
    there = known.take(place, mode="clip")
    behind = np.flatnonzero(there < keys)
    while len(behind := behind[place[behind] < len(known) - 1]):
        place[behind] += 1
        there[behind] = known.take(place[behind])
        behind = behind[there[behind] < keys[behind]]
    found = np.flatnonzero(there == keys)
    return found, place[found]


def grams(documents: Documents, negated: Array, blocks: int) -> Iterator[tuple[Array, Array]]:
    """For each of the first blocks: its grams' keys, and the first token of each."""
    starts, ends = documents.token_bounds[:-1], documents.token_bounds[1:]
    first_sentence_ends = documents.starts.take(documents.bounds[:-1] + 1, mode="clip")
    regions = {
        "all": (starts, ends),
        "headline": (starts, np.minimum(np.minimum(starts + _HEADLINE_TOKENS, first_sentence_ends), ends)),
        "opening": (starts, np.minimum(starts + _EDGE_TOKENS, ends)),
        "ending": (np.maximum(ends - _EDGE_TOKENS, starts), ends),
    }
    words = documents.vocabulary.hashes.take(documents.term)
    words[negated] = mix(words[negated])
    pairs = mix(words[:-1]) + words[1:]
    by_length = (words, pairs, mix(pairs[:-1]) + words[2:])
    marks = documents.vocabulary.meaningful.take(documents.term) * _WORD_MARK
    for number, block in enumerate(BLOCKS[:blocks]):
        first, end = regions[block.region]
        tokens = ranges(first, np.maximum(end - first - block.words + 1, 0))
        if block.letters:
            keys, tokens = _letter_grams(documents, tokens[~negated[tokens]], block.letters)
        else:
            keys = by_length[block.words - 1].take(tokens)
        keys &= _HASH_MASK
        keys |= np.uint64(number) << FREE_BITS
        if block.words == 1:
            keys |= marks.take(tokens)
        yield keys, tokens


def negated_tokens(documents: Documents) -> Array:
    """A negated word is another word. This is the analyser's negation, as far as it goes without tags."""
    forms = documents.vocabulary.forms
    opens_sentence = np.zeros(len(documents.term), dtype=np.bool_)
    opens_sentence[documents.starts[:-1]] = True
    negated = np.zeros_like(opens_sentence)
    for code in LANGUAGES.keys() & set(documents.language.tolist()):
        tokens = np.flatnonzero((documents.language == code).take(documents.owner))
        present, form = distinct(documents.term[tokens], len(forms))
        negated[tokens] = negated_forms(
            code, [forms[number] for number in present.tolist()], form, opens_sentence[tokens]
        )
    return negated


def _letter_grams(documents: Documents, tokens: Array, letters: int) -> tuple[Array, Array]:
    """Each distinct term is cut once. A space marks each end of a word."""
    terms, term = np.unique(documents.term[tokens], return_inverse=True)
    spellings = documents.vocabulary.spellings
    padded = [f" {spellings[number][:_LONGEST_SPELLING]} " for number in terms.tolist()]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), dtype="<u4").astype(np.uint64)
    hashes = mix(codes)
    for step in range(1, letters):
        hashes = mix(hashes[:-1] + codes[step:])
    lengths = np.array([len(word) for word in padded], dtype=np.int64)
    counts = np.maximum(lengths - letters + 1, 0)[term]
    return hashes[ranges(bounds_of(lengths)[term], counts)], np.repeat(tokens, counts)
