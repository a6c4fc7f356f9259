"""Which names stand for the thing that is reviewed, and not for a part of it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import LANGUAGES
from sentidb.topics.listed import Listed
from sentidb.topics.sample import Sample

PRODUCT = "product"  # the key of names that fit any product
# Of the mentions of a hotel, a mug or a book, 10 to 30% follow "this", and of those of their parts under 5%.
LEAST_POINTING = 0.07
_UNPOINTED = 20  # mentions that are added, so that "this thermostat" twice does not make it the whole


def pointing(sample: Sample, names: list[str], listed: Listed) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How often each name follows a demonstrative, and how often it stands at all."""
    numbers, before, _ = sample.mentions(names)
    pointed = numbers[sample.is_one_of(listed.demonstratives, before)]
    return np.bincount(pointed, minlength=len(names)), np.bincount(numbers, minlength=len(names))


def wholes_among(groups: Mapping[str, Mapping[str, int]], sample: Sample, listed: Listed) -> set[str]:
    """The keys of those groups. Each has its names with their opinions, the commonest first."""
    names = [name for members in groups.values() for name in members]
    counts = dict(zip(names, np.transpose(pointing(sample, names, listed)), strict=True))
    largest = max(groups, key=lambda key: sum(groups[key].values()), default=None)
    wholes = set()
    for key, members in groups.items():
        pointed, mentions = sum(counts[name] for name in members)
        is_general = listed.is_general(key)
        # An app is the whole where it is talked of most, and else a part of some device.
        is_overall = next(iter(members)) in LANGUAGES[sample.language].overall_nouns and (
            is_general or key not in listed.titles or key == largest
        )
        if key == PRODUCT or is_overall or (not is_general and pointed >= LEAST_POINTING * (mentions + _UNPOINTED)):
            wholes.add(key)
    return wholes
