"""Whether pretrained encoders go over a corpus's opinions, and which."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sentidb.encoders import STARS_MODEL, VECTORS_MODEL
from sentidb.encoders.fetching import Pair, Pin, about, converted, pin
from sentidb.errors import SentidbError, require
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

# How much longer it takes, roughly. Batches shrink by this, so that progress shows and all cores work.
COST = 30


class SecondReading(NamedTuple):
    weights: Pair | None  # None for the rules alone
    journal: Path | None = None


def remembered(connection: Connection, corpus_id: int) -> SecondReading:
    stored = scalar(connection, "select opinion_encoder from sentidb_store.corpora where corpus_id = %s", [corpus_id])
    return SecondReading(Pair(Pin(*stored[:3]), Pin(*stored[3:])) if stored else None)


def chosen(connection: Connection, corpus_id: int, opinions: str | None, named: Sequence[str]) -> Pair | None:
    """By the flags of `reanalyse`, and ready to run, so that no worker has to fetch them."""
    if opinions is not None:
        require("--opinions", opinions, ("rules", "encoder"))
    if named and opinions != "encoder":
        raise SentidbError("--encoder is for --opinions encoder.")
    if opinions is not None:
        return _pair(named) if opinions == "encoder" else None
    weights = remembered(connection, corpus_id).weights
    for each in weights or ():
        converted(each)
    return weights


def _pair(named: Sequence[str]) -> Pair:
    """Each model that is named takes the place of the default of its kind."""
    by_kind = {bool(about(each)["classes"]): each for each in map(pin, named)}
    if len(by_kind) < len(named):
        raise SentidbError("--encoder takes at most one classifier, and one model that gives vectors of sentences.")
    return Pair(by_kind.get(True) or pin(STARS_MODEL), by_kind.get(False) or pin(VECTORS_MODEL))


def remember(connection: Connection, corpus_id: int, weights: Pair | None) -> None:
    connection.execute(
        "update sentidb_store.corpora set opinion_encoder = %s where corpus_id = %s",
        [weights and [*weights.classifier, *weights.vectors], corpus_id],
    )
