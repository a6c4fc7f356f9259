"""`dictionary`: the positive against the negative words of a base lexicon. It learns nothing from labels."""

from collections import ChainMap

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
    polarities = base_polarities(connection, examples.corpus, settings.base) or _only_bases(connection, examples)
    if not polarities:
        raise SentidbError(
            f'dictionary needs a base lexicon for "{examples.corpus.name}". Name one with --base. '
            "`sentidb lexicon bases` lists them, and `sentidb lexicon import SOURCE --name NAME` adds one."
        )
    word_ids = sorted(polarities)
    weights = {"words": np.array(word_ids), "signs": np.sign([polarities[word_id] for word_id in word_ids])}
    return Fit(weights)


def _only_bases(connection: Connection, examples: Examples) -> dict[int, float]:
    """The polarities of each language for which just one base has been imported."""
    names = connection.execute(
        """
        select min(name) from sentidb_store.base_lexicons, sentidb_store.class_counts
        where not replaced and corpus_id = %s and entries ? language
        group by language having count(*) = 1
        """,
        [examples.corpus.corpus_id],
    ).fetchall()
    return dict(ChainMap(*(base_polarities(connection, examples.corpus, name) for (name,) in names)))


def decide(
    connection: Connection, settings: Settings, weights: Weights, documents: Documents, explain: bool
) -> Decisions:
    signs = look_up(weights["words"], weights["signs"], documents.vocabulary.word_ids)[documents.term]
    tokens = np.flatnonzero(signs)
    return by_margin(documents, tokens, signs[tokens])
