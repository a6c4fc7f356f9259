"""Compares an index with PostgreSQL."""

import numpy as np

from sentidb.index import schema
from sentidb.index.segments.reading import SegmentReader
from sentidb.index.segments.source import USE_INDEXES, fetch
from sentidb.index.updating import Index, with_index
from sentidb.store.binary import numbers
from sentidb.store.corpora import Corpus
from sentidb.store.database import Database
from sentidb.text.arrays import Numbers

# The index's columns, each as one string of bytes.
_DOCUMENTS = f"""
    select
        string_agg(int8send(review_id), ''), string_agg(int8send(sentence_no), ''), string_agg(int8send(sign), ''),
        string_agg(int8send(tokens), ''), string_agg(int8send(day), '')
    from (
        select
            review_id, sentence_no, coalesce(sign, {schema.UNRATED}) as sign, cardinality(word_ids) as tokens,
            coalesce(posted_at::date - date '1970-01-01' + {schema.EPOCH_DAY}, {schema.NO_DAY}) as day
        from sentidb_store.sentences join sentidb_store.reviews as r using (review_id)
        where review_id = any(%b::bigint[]) and r.corpus_id + 0 = %s and language = %s
        order by review_id, sentence_no
    ) as ordered
"""
_ITEMS = "select nullif(item, '') from sentidb_store.reviews where review_id = any(%b::bigint[]) order by review_id"
_SENTENCES = "select count(*) from sentidb_store.sentences where corpus_id = %s"
# A row starts with its language and the start of its terms in the index.
_WORDS = f"""
    select
        concat_ws('{schema.SEPARATOR}', language, lemma, pos),
        sentences_positive, sentences_negative, sentences_other, tf_positive, tf_negative
    from sentidb_store.word_counts join sentidb_store.words using (word_id) where corpus_id = %s
"""
_PAIRS = f"""
    select
        concat_ws('{schema.SEPARATOR}', n.language, a.lemma, n.lemma),
        sentences_positive, sentences_negative, sentences_other
    from sentidb_store.pair_counts
    join sentidb_store.words as a on a.word_id = adjective_id
    join sentidb_store.words as n on n.word_id = noun_id
    where corpus_id = %s
"""


def index_problems(database: Database, corpus: Corpus) -> list[str]:
    """Catch up, then say where the index's sentences, labels or counts differ from the database's."""
    problems = with_index(database, corpus, _problems, thorough=True)
    return [f'The search index of "{corpus.name}" {problem}. Run `sentidb reindex`.' for problem in problems]


def _problems(index: Index) -> list[str]:
    problems = []
    held = sum(segment.live_documents for segment in index.segments)
    stored = fetch(index.connection, _SENTENCES, index.corpus_id)[0][0]
    if held != stored:
        problems.append(f"holds {held:,} sentences, and the database {stored:,}")
    for kind, field, query in (("words", "lemma", _WORDS), ("pairs", "pair", _PAIRS)):
        if wrong := _miscounted(index, field, query):
            example = " ".join(min(wrong).split(schema.SEPARATOR)[1:])
            problems.append(f'differs in the counts of {len(wrong):,} {kind}, such as "{example}"')
    index.connection.execute(USE_INDEXES)
    if not all(_has_right_documents(index, reader) for reader in index.readers()):
        problems.append("differs in the labels, items, dates or lengths of its sentences")
    return problems


def _miscounted(index: Index, field: str, query: str) -> set[str]:
    """The words or pairs whose counts in the index are not the database's."""
    rows = fetch(index.connection, query, index.corpus_id)
    places = {row[0]: place for place, row in enumerate(rows)}
    left = np.array([row[1:] for row in rows], dtype=np.int64)
    unknown = set()
    for reader in index.readers():
        names, counts = _counts(reader, field)
        place = np.array([places.get(name, -1) for name in names], dtype=np.int64)
        unknown |= {names[at] for at in np.flatnonzero((place < 0) & counts.any(axis=1))}
        if rows:
            left[place[place >= 0]] -= counts[place >= 0, : left.shape[1]]
    return unknown | {rows[place][0] for place in np.nonzero(left)[0]}


def _counts(reader: SegmentReader, field: str) -> tuple[list[str], Numbers]:
    """The segment's words or pairs, each with its sentences in three classes and its tokens in the first two."""
    terms, term, document = reader.whole_field(field)
    if field == "lemma":
        terms = [each.rpartition(schema.SEPARATOR)[0] for each in terms]
    places: dict[str, int] = {}
    key = np.array([places.setdefault(each, len(places)) for each in terms], dtype=np.int64)[term]
    sign = reader.column("sign")
    label = np.select([sign == 1, sign == -1], [0, 1], 2)
    tokens = np.bincount(3 * key + label[document], minlength=3 * len(places))
    # A sentence with two forms of a word counts once.
    both = np.sort(key << 32 | document, kind="stable")  # nearly in order; `np.unique` takes 20 times as long
    both = both[np.diff(both, prepend=-1) != 0]
    sentences = np.bincount(3 * (both >> 32) + label[both & 0xFFFFFFFF], minlength=3 * len(places))
    prefix = reader.segment.language + schema.SEPARATOR
    return [prefix + name for name in places], np.hstack([sentences.reshape(-1, 3), tokens.reshape(-1, 3)[:, :2]])


def _has_right_documents(index: Index, reader: SegmentReader) -> bool:
    def keywords(field: str) -> list[str | None]:
        terms, term, document = reader.whole_field(field)
        values = np.full(reader.segment.documents, None, dtype=object)
        values[document] = np.array(terms, dtype=object)[term]
        return list(values[reader.live])

    held = {name: reader.column(name)[reader.live] for name in schema.COLUMNS}
    review_ids, review = np.unique(held["review_id"], return_inverse=True)
    (stored,) = fetch(index.connection, _DOCUMENTS, review_ids.tolist(), index.corpus_id, reader.segment.language)
    if not all(map(np.array_equal, held.values(), (numbers(column or b"", ">i8") for column in stored))):
        return False
    items = [item for (item,) in fetch(index.connection, _ITEMS, review_ids.tolist())]
    labels = list(map(schema.LABELS.get, held["sign"].tolist()))
    return keywords("item") == [items[place] for place in review.tolist()] and keywords("label") == labels
