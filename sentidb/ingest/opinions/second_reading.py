"""Whether a pretrained encoder goes over a corpus's opinions, and which."""

from pathlib import Path
from typing import NamedTuple

from sentidb.encoders import STARS_MODEL
from sentidb.encoders.fetching import Pin, converted, pin
from sentidb.errors import SentidbError, require
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

# How much longer it takes, roughly. Batches shrink by this, so that progress shows and all cores work.
COST = 30


class SecondReading(NamedTuple):
    weights: Pin | None  # None for the rules alone
    journal: Path | None = None


def remembered(connection: Connection, corpus_id: int) -> SecondReading:
    stored = scalar(connection, "select opinion_encoder from sentidb_store.corpora where corpus_id = %s", [corpus_id])
    return SecondReading(Pin(*stored) if stored else None)


def chosen(connection: Connection, corpus_id: int, opinions: str | None, encoder: str | None) -> Pin | None:
    """By the flags of `reanalyse`, and ready to run, so that no worker has to fetch it."""
    if opinions is not None:
        require("--opinions", opinions, ("rules", "encoder"))
    if encoder and opinions != "encoder":
        raise SentidbError("--encoder is for --opinions encoder.")
    if opinions is not None:
        return pin(encoder or STARS_MODEL) if opinions == "encoder" else None
    if weights := remembered(connection, corpus_id).weights:
        converted(weights)
    return weights


def remember(connection: Connection, corpus_id: int, weights: Pin | None) -> None:
    connection.execute(
        "update sentidb_store.corpora set opinion_encoder = %s where corpus_id = %s",
        [weights and list(weights), corpus_id],
    )
