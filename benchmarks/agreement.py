"""How well found opinions agree with labelled ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

# Two targets do not match by these words alone.
_IGNORED = frozenset("a an the of and der die das den dem des ein eine einen einem einer eines von und".split())  # noqa: SIM905


class Found(NamedTuple):
    target: str | None
    polarity: float


class Agreement(NamedTuple):
    complaints: float  # of the labelled targets that are only negative, the share whose opinions sum below 0
    praise: float
    precision: float  # of the negative opinions, the share whose text has a negative label
    targets: float  # of the opinions with a target, the share that match a labelled one
    skew: float  # how far the net sentiment of the matched targets is from that of the labels


def target_words(target: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", (target or "").lower())) - _IGNORED


def agreement(labelled: Iterable[Sequence[Mapping[str, Any]]], found: Iterable[Sequence[Found]]) -> Agreement:
    """Both hold the opinions of one text after another. A label has a `target` and a `polarity`."""
    count: Counter[str] = Counter()
    for labels, opinions in zip(labelled, found, strict=True):
        polarities = defaultdict(set)
        for label in labels:
            if words := target_words(label["target"]):
                polarities[words].add(label["polarity"])
        named = [(target_words(target), polarity) for target, polarity in opinions if target]
        for words, said in polarities.items():
            if said in ({"negative"}, {"positive"}):
                total = sum(polarity for target, polarity in named if target & words)
                read = "negative" if total < 0 else "positive" if total > 0 else None
                count.update([*said, f"read {read}", f"right {read}" if read in said else "wrong"])
        criticism = sum(polarity < 0 for _, polarity in opinions)
        count["criticism"] += criticism
        count["right criticism"] += criticism * any(label["polarity"] == "negative" for label in labels)
        count["named"] += len(named)
        count["right named"] += sum(any(target & words for words in polarities) for target, _ in named)

    def share(name: str) -> float:
        return count[f"right {name}"] / max(count[name], 1)

    def net(prefix: str) -> float:
        positive, negative = count[f"{prefix}positive"], count[f"{prefix}negative"]
        return (positive - negative) / max(positive + negative, 1)

    return Agreement(
        share("negative"), share("positive"), share("criticism"), share("named"), abs(net("read ") - net(""))
    )


def mean_agreement(agreements: Sequence[Agreement]) -> Agreement:
    return Agreement(*(sum(column) / len(agreements) for column in zip(*agreements, strict=True)))
