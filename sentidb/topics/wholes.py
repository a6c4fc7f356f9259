"""Which names stand for the thing that is reviewed, and not for a part of it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import LANGUAGES
from sentidb.topics.listed import Listed
from sentidb.topics.sample import Sample

PRODUCT = "product"  # the key of names that fit any product
# The listed topics that a review can be of.
_KINDS = frozenset({
    "book", "car", "clinic", "computer", "course", "employer", "film", "flight", "garment", "headphones", "hotel",
    "knife", "mug", "pan", "phone", "restaurant", "shoes", "software", "tour",
})  # fmt: skip
_PARTS_SOLD_ALONE = frozenset(
    {"bed", "cable", "camera", "charger", "cover", "keyboard", "pointer", "screen", "storage"}
)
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
        pointed, mentions = np.sum([counts[name] for name in members], axis=0)
        share = pointed / (mentions + _UNPOINTED)
        commonest = next(iter(members))
        is_overall = commonest in LANGUAGES[sample.language].overall_nouns
        if key in _KINDS:
            # An app that is neither pointed at nor talked of most is a part of some device.
            is_whole = share >= LEAST_POINTING or (is_overall and key == largest)
        elif key in _PARTS_SOLD_ALONE or (key not in listed.titles and commonest not in listed.vague):
            is_whole = share >= LEAST_POINTING * (1 if key == largest else 2) or is_overall
        else:
            # "This update" is as common as "this app".
            is_whole = key == PRODUCT or is_overall
        if is_whole:
            wholes.add(key)
    return wholes
