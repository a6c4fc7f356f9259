"""Builds one segment from stored sentences. It runs in worker processes."""

from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from pathlib import Path

import numpy as np
from psycopg import sql
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.compound import CompoundStorage
from whoosh.filedb.filestore import FileStorage, RamStorage

from sentidb.index import schema
from sentidb.index.segments.dictionary import Entries, term_dictionary
from sentidb.index.segments.manifest import Seal, Segment
from sentidb.index.segments.planning import Job
from sentidb.index.segments.postings import invert, write_postings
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
    """Write a compound segment file, and give the segment's name."""
    segment, parts, postings = schema.whoosh_segment(), RamStorage(), BytesIO()
    fields = _token_fields(stored, postings) | _keyword_fields(stored, postings)
    parts.files[segment.make_filename(W3Codec.POSTS_EXT)] = postings.getvalue()
    parts.files[segment.make_filename(W3Codec.TERMS_EXT)] = term_dictionary(fields)
    for name, code in schema.COLUMNS.items():
        column = stored.columns[name].astype(">" + code)
        parts.files[W3Codec.column_filename(segment, name)] = column.tobytes()
    # Nothing is stored, but Whoosh expects the column: a length of 0 for each document, and their type.
    parts.files[W3Codec.column_filename(segment, "_stored")] = bytes(len(stored.review)) + b"B"

    out = FileStorage(str(folder)).create_file(schema.segment_file(segment.segid))
    CompoundStorage.assemble(out, parts, parts.list())
    return str(segment.segid)


def _token_fields(stored: StoredSentences, out: BytesIO) -> dict[str, Entries]:
    """Both fields' terms point at the same posting lists."""
    by_lemma, number = _numbered([schema.lemma_term(*term) for term in stored.terms])
    entries = write_postings(invert(number.take(stored.term), stored.sentence, stored.position), out)
    by_form = [schema.form_term(term).encode() for term in by_lemma]
    order = sorted(range(len(by_form)), key=by_form.__getitem__)
    return {
        "lemma": ([term.encode() for term in by_lemma], entries),
        "form": ([by_form[at] for at in order], [entries[at] for at in order]),
    }


def _keyword_fields(stored: StoredSentences, out: BytesIO) -> dict[str, Entries]:
    def field(texts: Sequence[str], text: Numbers, sentence: Numbers) -> Entries:
        used, text = ranked(text)
        terms, number = _numbered([texts[at] for at in used.tolist()])
        return [term.encode() for term in terms], write_postings(invert(number.take(text), sentence), out)

    lemmas = [term[1] for term in stored.terms]
    both = stored.term[stored.adjective].astype(np.int64) * len(lemmas) + stored.term[stored.noun]
    both, pair = np.unique(both, return_inverse=True)
    adjectives, nouns = (part.tolist() for part in np.divmod(both, len(lemmas)))
    pairs = [schema.pair_term(lemmas[a], lemmas[n]) for a, n in zip(adjectives, nouns, strict=True)]
    with_item = np.flatnonzero(np.array([bool(item) for item in stored.items])[stored.review])
    signs = sorted(schema.LABELS)
    return {
        "pair": field(pairs, pair, stored.sentence[stored.adjective]),
        "item": field([item or "" for item in stored.items], stored.review[with_item], with_item),
        "label": field(
            [schema.LABELS[sign] for sign in signs],
            np.searchsorted(signs, stored.columns["sign"]),
            np.arange(len(stored.review)),
        ),
    }


def _numbered(texts: list[str]) -> tuple[list[str], Numbers]:
    """The distinct texts in order, and each text's place among them. UTF-8 keeps this order."""
    ordered = sorted(set(texts))
    place = dict(zip(ordered, range(len(ordered)), strict=True))
    return ordered, np.fromiter(map(place.__getitem__, texts), dtype=np.int32)
