"""Builds one segment from stored sentences. It runs in worker processes."""

from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from pathlib import Path

import numpy as np
from psycopg import sql
from whoosh.codec.whoosh3 import STORED_COLUMN, W3Codec
from whoosh.filedb.compound import CompoundStorage
from whoosh.filedb.filestore import FileStorage, RamStorage
from whoosh.filedb.filetables import OrderedHashWriter
from whoosh.system import pack_ushort

from sentidb.index import schema
from sentidb.index.manifest import Seal, Segment
from sentidb.index.planning import Job
from sentidb.index.postings import invert, write_postings
from sentidb.index.source import StoredSentences, ranked, read_sentences
from sentidb.store.database import Connection, Database
from sentidb.text.arrays import Numbers

Entries = list[tuple[bytes, bytes]]  # terms in order, each with its entry in the term dictionary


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

    dictionary = OrderedHashWriter(segment.create_file(parts, W3Codec.TERMS_EXT))
    dictionary.extras["fieldmap"] = {name: number for number, name in enumerate(sorted(fields))}
    for name, number in dictionary.extras["fieldmap"].items():
        prefix = pack_ushort(number)
        dictionary.add_all((prefix + term, entry) for term, entry in fields[name])
    dictionary.close()

    for name, code in schema.COLUMNS.items():
        parts.files[W3Codec.column_filename(segment, name)] = (
            stored.columns[name].astype(">" + code).tobytes()
        )
    # Nothing is stored, but Whoosh's readers expect the column.
    with parts.create_file(W3Codec.column_filename(segment, "_stored")) as column:
        STORED_COLUMN.writer(column).finish(len(stored.review))

    out = FileStorage(str(folder)).create_file(schema.segment_file(segment.segid))
    CompoundStorage.assemble(out, parts, parts.list())
    return str(segment.segid)


def _token_fields(stored: StoredSentences, out: BytesIO) -> dict[str, Entries]:
    """Both fields' terms point at the same posting lists."""
    spelled = [schema.token_terms(*term) for term in stored.terms]
    by_lemma, number = _numbered([terms["lemma"] for terms in spelled])
    entries = write_postings(invert(number.take(stored.term), stored.sentence, stored.position), out)
    by_form = {
        terms["form"].encode(): entries[at] for terms, at in zip(spelled, number.tolist(), strict=True)
    }
    return {
        "lemma": list(zip(by_lemma, entries, strict=True)),
        "form": [(term, by_form[term]) for term in sorted(by_form)],
    }


def _keyword_fields(stored: StoredSentences, out: BytesIO) -> dict[str, Entries]:
    def field(texts: Sequence[str], text: Numbers, sentence: Numbers) -> Entries:
        used, text = ranked(text)
        terms, number = _numbered([texts[at] for at in used.tolist()])
        return list(zip(terms, write_postings(invert(number.take(text), sentence), out), strict=True))

    lemmas = [term[1] for term in stored.terms]
    adjectives, nouns = stored.term[stored.adjective].tolist(), stored.term[stored.noun].tolist()
    pairs = [schema.pair_term(lemmas[a], lemmas[n]) for a, n in zip(adjectives, nouns, strict=True)]
    with_item = np.flatnonzero(np.array([bool(item) for item in stored.items])[stored.review])
    signs = sorted(schema.LABELS)
    return {
        "pair": field(pairs, np.arange(len(pairs)), stored.sentence[stored.adjective]),
        "item": field([item or "" for item in stored.items], stored.review[with_item], with_item),
        "label": field(
            [schema.LABELS[sign] for sign in signs],
            np.searchsorted(signs, stored.columns["sign"]),
            np.arange(len(stored.review)),
        ),
    }


def _numbered(texts: list[str]) -> tuple[list[bytes], Numbers]:
    """The distinct texts in Whoosh's order, and each text's place among them."""
    place = {text: number for number, text in enumerate(sorted(set(texts)))}
    return [text.encode() for text in place], np.fromiter(map(place.__getitem__, texts), dtype=np.int32)
