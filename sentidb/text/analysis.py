"""What the analyser takes and returns. Results are columns over a whole batch, not objects per token."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Longer sentences are cut, so that a position fits a smallint and a row stays small.
MAX_SENTENCE_TOKENS = 2000


class Passage(NamedTuple):
    """A title, a body or a labelled part of a review. No sentence crosses its ends."""

    text: str
    whole: bool = False  # keep it as one sentence


class Term(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str


@dataclass(frozen=True)
class Sentences:
    """Sentence `i` is tokens `bounds[i]:bounds[i + 1]`, and `text[start[i]:end[i]]` of its passage.

    Sentences are in passage order and never empty. Offsets count characters of the text as it came.
    """

    bounds: NDArray[np.int64]
    passage: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    cleaned: dict[int, str]  # the text of those that cleaning changed


@dataclass(frozen=True)
class Tokens:
    """The tokens and sentences of `Analysis`, without the cost of tagging."""

    forms: list[str]
    form: NDArray[np.int32]  # per token: its index in `forms`
    sentences: Sentences
    start: NDArray[np.int32]  # per token, as in `Analysis`
    end: NDArray[np.int32]


@dataclass(frozen=True)
class Analysis:
    terms: list[Term]  # the distinct terms of this batch
    term: NDArray[np.int32]  # per token: its index in `terms`
    negated: NDArray[np.bool_]
    noun: NDArray[np.int32]  # per token: the index of the token that an adjective is paired with, or -1
    sentences: Sentences
    start: NDArray[np.int32]  # per token: it is `text[start:end]` of its passage, as the text came
    end: NDArray[np.int32]
    clause: NDArray[np.int32]  # per token: a number that rises through the batch. No clause crosses a sentence's end
    head: NDArray[np.int32]  # per token: the index of the head of the noun phrase that it is in, or -1
