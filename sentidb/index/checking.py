"""Compares an index with PostgreSQL."""

import numpy as np

from sentidb.index import schema
from sentidb.index.reading import Lookup, SegmentReader
from sentidb.index.source import USE_INDEXES, fetch
from sentidb.index.updating import Index, with_index
from sentidb.store.corpora import Corpus
from sentidb.store.database import Database

_DOCUMENTS = f"""
    select
        review_id, sentence_no, coalesce(sign, {schema.UNRATED}), cardinality(word_ids),
        coalesce(posted_at::date - date '1970-01-01' + {schema.EPOCH_DAY}, {schema.NO_DAY}), nullif(item, '')
    from sentidb_store.sentences join sentidb_store.reviews as r using (review_id)
    where review_id = any(%b::bigint[]) and r.corpus_id = %s and language = %s
    order by review_id, sentence_no
"""
_SENTENCES = "select count(*) from sentidb_store.sentences where corpus_id = %s"
_WORDS = """
    select
        language, lemma, pos, tf_positive, tf_negative,
        sentences_positive, sentences_negative, sentences_other
    from sentidb_store.word_counts join sentidb_store.words using (word_id) where corpus_id = %s
"""
_PAIRS = """
    select n.language, a.lemma, n.lemma, sentences_positive, sentences_negative, sentences_other
    from sentidb_store.pair_counts
    join sentidb_store.words as a on a.word_id = adjective_id
    join sentidb_store.words as n on n.word_id = noun_id
    where corpus_id = %s
"""

Counts = dict[tuple[str, ...], list[int]]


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
        expected = {row[:3]: list(row[3:]) for row in fetch(index.connection, query, index.corpus_id)}
        for reader in index.readers():
            _subtract(expected, reader, field)
        if wrong := sorted(key for key, counts in expected.items() if any(counts)):
            problems.append(f'differs in the counts of {len(wrong):,} {kind}, such as "{" ".join(wrong[0][1:])}"')
    index.connection.execute(USE_INDEXES)
    if not all(_has_right_documents(index, reader) for reader in index.readers()):
        problems.append("differs in the labels, items, dates or lengths of its sentences")
    return problems


def _subtract(expected: Counts, reader: SegmentReader, field: str) -> None:
    """Take the segment's counts of each word or pair away from the database's."""
    terms = list(reader.terms(Lookup(field, "")))
    places: dict[tuple[str, ...], int] = {}
    place = [
        places.setdefault((reader.segment.language, *term.split(schema.SEPARATOR)[:2]), len(places))
        for term, _ in terms
    ]
    postings = reader.postings(entry for _, entry in terms)
    document = postings.documents
    live = reader.live[document]
    key = np.repeat(np.array(place, dtype=np.int64), [entry.documents for _, entry in terms])[live]
    document, weight = document[live], postings.weights[live]
    sign = reader.column("sign")
    classes = (sign == 1, sign == -1, np.abs(sign) != 1)
    tokens = [np.bincount(key, weight * chosen[document], len(places)) for chosen in classes[:2]]
    # A sentence with two forms of a word counts once.
    both = np.sort(key * len(sign) + document, kind="stable")  # nearly in order; `np.unique` takes 20 times as long
    key, document = np.divmod(both[np.diff(both, prepend=-1) != 0], len(sign))
    sentences = [np.bincount(key, chosen[document], len(places)) for chosen in classes]
    found = np.column_stack(tokens + sentences if field == "lemma" else sentences).astype(np.int64)
    for name, counts in zip(places, found.tolist(), strict=True):
        left = expected.get(name) or [0] * len(counts)
        expected[name] = [before - count for before, count in zip(left, counts, strict=True)]


def _has_right_documents(index: Index, reader: SegmentReader) -> bool:
    def keywords(field: str) -> list[str | None]:
        values = np.full(reader.segment.documents, None, dtype=object)
        for term, entry in reader.terms(Lookup(field, "")):
            values[reader.postings([entry]).documents] = term
        return list(values[reader.live])

    held = {name: reader.column(name)[reader.live].tolist() for name in schema.COLUMNS}
    review_ids = sorted(set(held["review_id"]))
    stored = fetch(index.connection, _DOCUMENTS, review_ids, index.corpus_id, reader.segment.language)
    return stored == list(zip(*held.values(), keywords("item"), strict=True)) and keywords("label") == [
        schema.LABELS.get(sign) for sign in held["sign"]
    ]
