"""From what aspects are called, and how they are used, to groups. Touches no database."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentidb.topics.likeness import Matrix, likeness_of
from sentidb.topics.listed import Listed
from sentidb.topics.sample import Sample
from sentidb.topics.usage import Usage
from sentidb.topics.wholes import wholes_among

LEAST_LIKENESS = 2.0
# A wrong member does more harm to a topic whose name promises what it holds.
LISTED_MARGIN = 1.5


class Group(NamedTuple):
    key: str  # as in the languages' lists, or else the language and a name
    members: Counter[str]  # its aspects, with their opinions
    expressions: Counter[str]
    is_whole: bool


def groups_by_name(sample: Sample, listed: Listed) -> list[Group]:
    """What is listed together or has one base, which is seldom wrong. `listed` is as the sample uses it."""
    return _groups(_by_name(list(sample.aspects), sample, listed), sample, listed)


def groups_of(usage: Usage, listed: Listed, vectors: NDArray[np.floating] | None = None) -> list[Group]:
    """Those of the commonest aspects, joined further by their use. Groups of one are among them."""
    listed = listed.as_used(usage.sample.aspects)
    named = _by_name(usage.aspects, usage.sample, listed)
    # Listed groups come first, and keep their keys.
    keys = sorted(named, key=lambda key: key not in listed.titles)
    keys = [key for key in keys if key in listed.titles or named[key][0] not in listed.vague]
    places = {aspect: place for place, aspect in enumerate(usage.aspects)}
    clusters = _merged(
        [[places[aspect] for aspect in named[key]] for key in keys],
        sum(key in listed.titles for key in keys),
        likeness_of(usage, listed, vectors),
        np.array([usage.sample.aspects[aspect] for aspect in usage.aspects]),
    )
    joined = {key: [usage.aspects[at] for at in cluster] for key, cluster in zip(keys, clusters, strict=True)}
    return _groups(joined, usage.sample, listed)


def _by_name(aspects: list[str], sample: Sample, listed: Listed) -> dict[str, list[str]]:
    keys = listed.aspect_keys()
    known = {*keys, *aspects}
    named = defaultdict(list)
    for aspect in aspects:
        base = aspect
        while base not in keys and (shorter := listed.base_of(base, known)):
            base = shorter
        named[keys.get(base, f"{sample.language} {base}")].append(aspect)
    return dict(named)


def _groups(named: dict[str, list[str]], sample: Sample, listed: Listed) -> list[Group]:
    aspects = {
        key: Counter(dict(Counter({name: sample.aspects[name] for name in names}).most_common()))
        for key, names in named.items()
        if names
    }
    expressions: dict[str, Counter[str]] = defaultdict(Counter)
    for expression, key in listed.expression_keys().items():
        if expression in sample.expressions:
            expressions[key][expression] = sample.expressions[expression]
    wholes = wholes_among(aspects, sample, listed)
    return [Group(key, aspects.get(key, Counter()), expressions[key], key in wholes) for key in aspects | expressions]


def _merged(clusters: list[list[int]], listed: int, likeness: Matrix, opinions: NDArray[np.int64]) -> list[list[int]]:
    """Average linkage, of which the first `listed` clusters take in only much smaller, unlisted ones.

    One that joined another is left empty.
    """
    weights = np.zeros((len(clusters), len(likeness)))
    for row, cluster in enumerate(clusters):
        weights[row, cluster] = 1 / len(cluster)
    between = weights @ likeness @ weights.T
    between[:listed] -= LISTED_MARGIN
    between[:, :listed] -= LISTED_MARGIN
    between[:listed, :listed] = -np.inf
    np.fill_diagonal(between, -np.inf)
    clusters = [list(cluster) for cluster in clusters]
    while between.size and between.max() >= LEAST_LIKENESS:
        kept, joined = sorted(divmod(int(between.argmax()), len(between)))
        if kept < listed and 2 * opinions[clusters[joined]].sum() > opinions[clusters[kept]].sum():
            between[kept, joined] = between[joined, kept] = -np.inf
            continue
        share = len(clusters[kept]) / (len(clusters[kept]) + len(clusters[joined]))
        merged = share * between[kept] + (1 - share) * (between[joined] - LISTED_MARGIN * (kept < listed))
        between[kept] = between[:, kept] = merged
        between[joined] = between[:, joined] = -np.inf
        clusters[kept], clusters[joined] = clusters[kept] + clusters[joined], []
    return clusters
