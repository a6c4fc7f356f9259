"""Turns the weights of overlapping grams into phrases that do not overlap."""

import numpy as np

from sentidb.models import phrases
from sentidb.models.arrays import Array
from sentidb.models.inputs.documents import Documents

# Two words are one phrase if the grams that span both outweigh each word alone, and come near the bonds beside them.
_SHARE_OF_NEXT_BOND = 0.5
_REACH = 4


def explanation(documents: Documents, negated: Array, by_length: Array) -> tuple[Array, Array]:
    """Each token's credit and mark, from the weights of the grams of each length that start at it."""
    size, vocabulary = len(documents.term), documents.vocabulary
    credit, bond = np.zeros(size), np.zeros(size + 1)  # a bond is with the token before
    for length, weights in enumerate(by_length, 1):
        for step in range(length):
            shifted = weights[: max(size - step, 0)]
            credit[step:] += shifted / length
            bond[step:size] += shifted * (step > 0)
    is_word, telling, negates = (
        kind.take(documents.term) for kind in (vocabulary.meaningful, vocabulary.telling, vocabulary.negates)
    )
    adjoins = np.zeros(size + 1, dtype=np.bool_)
    adjoins[1:size] = is_word[1:] & is_word[:-1]
    adjoins[documents.starts] = False

    alone, strength = np.abs(by_length[0]), np.abs(bond) * adjoins
    joined = adjoins.copy()
    joined[1:size] &= (
        (credit[1:] * credit[:-1] > 0)
        & (bond[1:size] * np.sign(credit[1:]) > np.maximum(alone[1:], alone[:-1]))
        & (strength[1:size] >= _SHARE_OF_NEXT_BOND * np.maximum(strength[:-2], strength[2:]))
    )
    # A phrase may open with a function word, as "at best" does, but it ends with a word that tells something.
    tokens = np.flatnonzero(telling & (credit != 0))
    first = np.flatnonzero(~joined)[np.cumsum(~joined).take(tokens) - 1]

    # "Not" and a weighty "too" say nothing without the word that they bear on: the next, or else the one before.
    leaning = np.flatnonzero(is_word & (~telling | negates) & (credit != 0))
    anchors = np.append(np.flatnonzero(telling & ~negates), [size, -1])
    after = np.searchsorted(anchors[:-1], leaning)
    run = np.cumsum(~adjoins)
    ahead, behind = anchors[after], anchors[after - 1]
    anchor = np.where(run[ahead] == run[leaning], ahead, np.where(negates[leaning], behind, -1))
    kept = (anchor >= 0) & (run[anchor] == run[leaning]) & (np.abs(anchor - leaning) <= _REACH)
    leaning, anchor = leaning[kept], anchor[kept]
    kept = negates[leaning] | (anchor == leaning + 1) & (alone[leaning] > np.abs(credit[anchor]))
    ends = np.sort([leaning[kept], anchor[kept]], axis=0)
    return credit, phrases.around(documents, negated, tokens, np.append(first, ends[0]), np.append(tokens, ends[1]))
