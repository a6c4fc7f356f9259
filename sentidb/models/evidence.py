"""The words and sentences that weighed most, with their places in the text as it was given."""

from collections import defaultdict

import numpy as np

from sentidb.models.arrays import Array, owners
from sentidb.models.given import Given
from sentidb.rows import Row
from sentidb.text.cleaning import clean_with_cuts

_WORDS_PER_SENTENCE = 3


def evidence(given: Given, credit: Array, most_words: int) -> list[list[Row]]:
    """For each document its words and then its sentences, the weightiest first."""
    documents = given.documents
    sentence_of = owners(documents.starts)
    sentence_credit = np.bincount(sentence_of, credit, len(given.span))
    word_credit = credit * documents.vocabulary.meaningful.take(documents.term)
    tokens = _weightiest(word_credit, documents.owner, most_words)
    document_of = owners(documents.bounds)
    sentences = _weightiest(sentence_credit, document_of, max(most_words // _WORDS_PER_SENTENCE, 1))

    starts, ends = _places(given, tokens, sentence_of[tokens])
    found: list[list[Row]] = [[] for _ in range(len(documents))]
    for kind, sentence, weight, start, end in (
        ("word", sentence_of[tokens], credit[tokens], starts, ends),
        ("sentence", sentences, sentence_credit[sentences], given.start[sentences], given.end[sentences]),
    ):
        columns = (document_of[sentence], given.span[sentence], weight.round(4), start, end)
        for document, span, amount, first, last in zip(*(column.tolist() for column in columns), strict=True):
            passage, offset, field = given.spans[span]
            found[document].append(
                {
                    "kind": kind,
                    "text": passage.text[first:last],
                    "weight": amount,
                    "field": field,
                    "start": offset + first,
                    "end": offset + last,
                }
            )
    return found


def _weightiest(credit: Array, owner: Array, most: int) -> Array:
    """The places of each owner's largest credits. Owners are in ascending order."""
    places = np.flatnonzero(np.abs(credit) >= 1e-4)
    owner = owner[places].astype(np.int64)
    # The bits of a positive float order as the float does, so one sort serves both keys.
    size = np.abs(credit[places]).astype(np.float32).view(np.int32)
    order = np.argsort((owner << 32) - size, kind="stable")
    sizes = np.bincount(owner)
    rank = np.arange(len(places)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    chosen: Array = places[order[rank < most]]
    return chosen


def _places(given: Given, tokens: Array, sentences: Array) -> tuple[Array, Array]:
    """Each token's first and end character, found by following its sentence's forms through the text."""
    documents = given.documents
    forms = documents.vocabulary.forms
    wanted: dict[int, dict[int, int]] = defaultdict(dict)
    for number, (token, sentence) in enumerate(zip(tokens.tolist(), sentences.tolist(), strict=True)):
        wanted[sentence][token] = number
    places = [(0, 0)] * len(tokens)
    for sentence, numbers in wanted.items():
        first, origin = int(documents.starts[sentence]), int(given.start[sentence])
        text, cuts = clean_with_cuts(given.spans[given.span[sentence]].passage.text[origin : given.end[sentence]])
        end = 0
        for token, term in enumerate(documents.term[first : max(numbers) + 1].tolist(), first):
            end = text.find(forms[term], end) + len(forms[term])
            if token in numbers:
                start = end - len(forms[term])
                places[numbers[token]] = origin + _as_it_came(start, cuts), origin + _as_it_came(end, cuts)
    starts, ends = np.array(places, dtype=np.int64).reshape(-1, 2).T
    return starts, ends


def _as_it_came(offset: int, cuts: list[tuple[int, int]]) -> int:
    return offset + sum(dropped for after, dropped in cuts if after <= offset) if cuts else offset
