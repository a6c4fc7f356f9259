"""Builds one segment from stored sentences. It runs in worker processes."""

from contextlib import closing
from pathlib import Path

import numpy as np
from psycopg import sql

from sentidb.index import schema
from sentidb.index.segments.codec import whoosh_segment
from sentidb.index.segments.fields import column_arrays, field_arrays
from sentidb.index.segments.manifest import Seal, Segment
from sentidb.index.segments.parts import Arrays, write_parts
from sentidb.index.segments.planning import Job
from sentidb.index.segments.source import StoredSentences, read_sentences
from sentidb.store.database import Connection, Database
from sentidb.text.arrays import Numbers, ranked


def build_from_snapshot(database: Database, snapshot: str, folder: Path, job: Job) -> Segment | None:
    """Build from the data as another process's open transaction sees it."""
    with closing(database), database.snapshot() as connection:
        connection.execute(sql.SQL("set transaction snapshot {}").format(snapshot))
        return build_segment(connection, folder, job)


def build_segment(connection: Connection, folder: Path, job: Job) -> Segment | None:
    """None if the reviews have no sentences."""
    stored = read_sentences(connection, job.review_ids.tolist())
    review_id = stored.columns["review_id"]
    if not len(review_id):
        return None
    name = write_segment(stored, folder)
    return Segment(
        name=name,
        seal=Seal.on_disk(folder / schema.segment_file(name)),
        language=job.language,
        size=job.size,
        documents=len(review_id),
        first_review=int(review_id[0]),
        last_review=int(review_id[-1]),
        deleted=[],
    )


def write_segment(stored: StoredSentences, folder: Path) -> str:
    """Gives the segment's name."""
    terms = [schema.lemma_term(*term) for term in stored.terms]
    arrays = field_arrays("lemma", terms, stored.term, stored.sentence, stored.position) | _keyword_fields(stored)
    for column, values in stored.columns.items():
        arrays |= column_arrays(column, values)
    name = str(whoosh_segment().segid)
    write_parts(folder / schema.segment_file(name), arrays)
    return name


def _keyword_fields(stored: StoredSentences) -> Arrays:
    def field(name: str, texts: list[str], text: Numbers, sentence: Numbers) -> Arrays:
        used, text = ranked(text)
        return field_arrays(name, [texts[at] for at in used.tolist()], text, sentence)

    lemmas = [term[1] for term in stored.terms]
    both = stored.term[stored.adjective].astype(np.int64) * len(lemmas) + stored.term[stored.noun]
    both, pair = np.unique(both, return_inverse=True)
    adjectives, nouns = (part.tolist() for part in np.divmod(both, len(lemmas)))
    pairs = [schema.pair_term(lemmas[a], lemmas[n]) for a, n in zip(adjectives, nouns, strict=True)]
    with_item = np.flatnonzero(np.array([bool(item) for item in stored.items])[stored.review])
    signs = sorted(schema.LABELS)
    labels, label = [schema.LABELS[sign] for sign in signs], np.searchsorted(signs, stored.columns["sign"])
    return (
        field_arrays("pair", pairs, pair, stored.sentence[stored.adjective])
        | field("item", [item or "" for item in stored.items], stored.review[with_item], with_item)
        | field("label", labels, label, np.arange(len(label)))
    )
