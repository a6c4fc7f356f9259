"""`dictionary`: the positive against the negative words of a base lexicon. It learns nothing from labels."""

import numpy as np

from sentidb.errors import SentidbError
from sentidb.lexicons.weights import base_polarities
from sentidb.models.arrays import look_up
from sentidb.models.classifier import Decisions, Fit, Weights
from sentidb.models.documents import Documents
from sentidb.models.examples import Examples
from sentidb.models.saad import by_margin
from sentidb.models.settings import Settings
from sentidb.store.database import Connection


def fit(connection: Connection, settings: Settings, examples: Examples, lexicon_version_id: int | None) -> Fit:
    polarities = base_polarities(connection, examples.corpus, settings.base)
    if not polarities:
        raise SentidbError(
            f'dictionary needs a base lexicon, and "{examples.corpus.name}" has none. Name one with --base. '
            "`sentidb lexicon bases` lists them, and `sentidb lexicon import SOURCE --name NAME` adds one."
        )
    word_ids = sorted(polarities)
    weights = {"words": np.array(word_ids), "signs": np.sign([polarities[word_id] for word_id in word_ids])}
    return Fit(weights, None)


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    signs = look_up(weights["words"], weights["signs"], documents.vocabulary.word_ids)[documents.term]
    tokens = np.flatnonzero(signs)
    return by_margin(documents, tokens, signs[tokens])
