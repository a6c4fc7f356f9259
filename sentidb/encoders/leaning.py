"""How far each stretch of text leans to praise (1 for an average example) or to criticism (-1).

A quick model reads every stretch. A classifier, at three times the cost, reads those where no rule bears it out.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentidb.encoders.examples import compared
from sentidb.encoders.fetching import Pair, Pin
from sentidb.encoders.journal import Reader, read_once
from sentidb.encoders.running import encoder
from sentidb.opinions import roles as r
from sentidb.opinions.found import Opinions
from sentidb.opinions.places import Places
from sentidb.text.analysis import Analysis
from sentidb.text.arrays import following

Array = NDArray[Any]

_CLASSIFIER_SHARE = 0.5
_PASSAGE_SHARE = 0.4
# In the classifier's log-odds: what a sentence that says nothing gets, and how much more an average example does.
_POLITENESS, _AVERAGE = 0.25, 2.0


def stretches(t: Places) -> Array:
    """For each token the first of its stretch: its sentence, cut before each clause that a "but" opens."""
    turns = t.has(r.CONTRAST) | t.has(r.MARK) & following(t.has(r.CONTRAST))
    return t.last(t.opens_sentence | t.opens_clause & turns)


def by_rules(stretch: Array, found: Opinions) -> Array:
    """For each token the sign of the opinions in its stretch."""
    signs: Array = np.sign(np.bincount(stretch[found.expression_first], found.polarity, len(stretch)))[stretch]
    return signs


def leanings(
    t: Places, analysis: Analysis, passages: Sequence[str], found: Opinions, models: Pair, notes: Path | None
) -> Array:
    """For each token that of its stretch, if that has an opinion or names an aspect."""
    stretch = stretches(t)
    first = np.unique(stretch[np.append(found.expression_first, found.mention_last)])
    last, passage = np.searchsorted(stretch[:-1], first, side="right") - 1, t.passage[first]
    places = zip(passage.tolist(), analysis.start[first].tolist(), analysis.end[last].tolist(), strict=True)
    texts = [passages[number][start:end] for number, start, end in places]

    lean = read_once(compared(models.vectors), texts, notes)[:, 0].copy()
    unsure = np.flatnonzero(np.sign(lean) != by_rules(stretch, found)[first])
    classified = _classified(models.classifier, [texts[number] for number in unsure.tolist()], notes)
    lean[unsure] += _CLASSIFIER_SHARE * (classified - lean[unsure])
    lean += _PASSAGE_SHARE * (np.bincount(passage, lean)[passage] / np.bincount(passage)[passage] - lean)
    each: Array = np.bincount(first, lean, len(stretch))[stretch]
    return each


def _classified(weights: Pin, texts: Sequence[str], notes: Path | None) -> Array:
    model = encoder(weights)
    stars = model.stars()
    odds = np.exp(read_once(Reader(weights.sha256, len(stars), model.logits), texts, notes))
    # Three stars are a mild complaint.
    praise = np.select([stars > 3, stars == 3], [1, 0.25], 0)
    lean: Array = (np.log((odds * praise).sum(axis=1) / (odds * (1 - praise)).sum(axis=1)) - _POLITENESS) / _AVERAGE
    return lean
