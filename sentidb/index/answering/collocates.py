"""The words that a query's sentences hold more often than other sentences with the same label."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from psycopg.rows import dict_row

from sentidb.index.answering.matching import Matcher
from sentidb.index.answering.resolving import Resolution, resolve
from sentidb.index.answering.scope import Scope
from sentidb.index.queries.query import Query, sought, words_of
from sentidb.index.schema import LABELS, SEPARATOR
from sentidb.index.segments.reading import SegmentReader
from sentidb.index.segments.source import USE_INDEXES, fetch
from sentidb.index.updating import Index
from sentidb.rows import Row, Rows
from sentidb.store.binary import array_elements, numbers
from sentidb.text.arrays import Numbers, ranked

COLUMNS = ("label", "language", "lemma", "pos", "sentences", "log_odds_z")

_WORDS = """
    select string_agg(int4send(cardinality(word_ids)), ''), string_agg(array_send(word_ids), '')
    from unnest(%b::bigint[], %b::integer[]) as hit (review_id, sentence_no)
    join sentidb_store.sentences using (review_id, sentence_no)
"""
# Tokens are compared, not sentences, since a long sentence is likelier to hold any two words.
_RANKED = """
    select %(label)s as label, language, lemma, pos, found.sentences, z as log_odds_z
    from unnest(%(word_ids)b::integer[], %(tf)b::integer[], %(sentences)b::integer[], %(all_tf)b::integer[])
        as found (word_id, tf, sentences, all_tf)
    join sentidb_store.words using (word_id)
    cross join sentidb.log_odds_z(tf, all_tf - tf, %(tokens)s, %(all_tokens)s - %(tokens)s) as z
    where sentidb.is_content_word(pos) and coalesce(z > 0, true)
        and lemma <> all(%(own)s::text[]) and (%(pos)s::text is null or pos = %(pos)s)
    order by z desc nulls last, found.sentences desc, lemma, pos
    limit %(limit)s
"""
_IN_CORPUS = """
    select word_id, tf_positive, tf_negative from sentidb_store.word_counts
    where word_id = any(%b::integer[]) and corpus_id = %s
"""
_IN_REVIEWS = """
    select word_id, tf_positive, tf_negative
    from unnest(%b::integer[]) as word_id join sentidb_store.count_words(%b::bigint[]) using (word_id)
"""
_SIGNS = (1, -1)


@dataclass
class _Words:
    """How often some sentences have each word."""

    tf: Counter[int] = field(default_factory=Counter)
    sentences: Counter[int] = field(default_factory=Counter)


def collocates(index: Index, query: Query, given: Query | None, scope: Scope, pos: str | None, limit: int) -> Rows:
    """With `given`, only the sentences that match it are looked at, on both sides."""
    index.connection.execute(USE_INDEXES)
    languages = index.languages(scope.language)
    found = [row for code in languages for row in _in_language(index, query, given, scope, code, pos, limit)]
    found.sort(key=lambda row: (row["log_odds_z"] or 0, row["sentences"]), reverse=True)
    by_label = [[row for row in found if row["label"] == label][:limit] for label in ("positive", "negative")]
    return Rows([*by_label[0], *by_label[1]], COLUMNS)


def _in_language(
    index: Index, query: Query, given: Query | None, scope: Scope, language: str, pos: str | None, limit: int
) -> Iterator[Row]:
    queries = [query, given] if given else [query]
    resolution = resolve(index, language, (word for each in queries for word in words_of(each)))
    found, around = ({sign: _Words() for sign in _SIGNS} for _ in range(2))
    own: set[str] = set()
    for reader in index.readers(language):
        own.update(lemma for each in queries for lemma in _own_lemmas(reader, each, resolution))
        matcher = Matcher(reader, resolution)
        inside = scope.holds(reader) & (matcher.occurrences(given) > 0 if given else True)
        matches = inside & (matcher.occurrences(query) > 0)
        for sign in _SIGNS:
            labelled = reader.column("sign") == sign
            _count_words(index, reader, np.flatnonzero(matches & labelled), found[sign])
            if given:
                _count_words(index, reader, np.flatnonzero(inside & labelled), around[sign])
    if not given and (word_ids := list(found[1].tf.keys() | found[-1].tf.keys())):
        whole = scope.review_ids is None
        source = index.corpus_id if scope.review_ids is None else scope.review_ids.tolist()
        for word_id, *counts in fetch(index.connection, _IN_CORPUS if whole else _IN_REVIEWS, word_ids, source):
            around[1].tf[word_id], around[-1].tf[word_id] = counts
    for sign, words in found.items():
        parameters = {
            "label": LABELS[sign],
            "word_ids": list(words.tf),
            "tf": list(words.tf.values()),
            "sentences": [words.sentences[word_id] for word_id in words.tf],
            "all_tf": [around[sign].tf[word_id] for word_id in words.tf],
            "tokens": float(words.tf.total()),
            "all_tokens": float(around[sign].tf.total() if given else scope.totals(language)[f"tokens_{LABELS[sign]}"]),
            "own": list(own),
            "pos": pos,
            "limit": limit,
        }
        yield from index.connection.cursor(row_factory=dict_row).execute(_RANKED, parameters, prepare=False)


def _own_lemmas(reader: SegmentReader, query: Query, resolution: Resolution) -> Iterator[str]:
    """A word is not its own collocate."""
    for word in {word for part in sought(query) for word in words_of(part)}:
        for lookup in resolution.lookups[word]:
            for term in reader.terms(lookup):
                yield term.split(SEPARATOR)[0 if lookup.field == "lemma" else 2]


def _count_words(index: Index, reader: SegmentReader, documents: Numbers, counted: _Words) -> None:
    if not len(documents):
        return
    keys = (reader.column(name)[documents].tolist() for name in ("review_id", "sentence_no"))
    packed_sizes, packed_words = fetch(index.connection, _WORDS, *keys)[0]
    sizes = numbers(packed_sizes, ">i4")
    word_ids, word = ranked(array_elements(packed_words, sizes, ">i4"))
    places = np.sort(np.repeat(np.arange(len(sizes)) << 32, sizes) | word)
    once_each = places[np.diff(places, prepend=-1) != 0].astype(np.int32)
    for counter, words in ((counted.tf, word), (counted.sentences, once_each)):
        counter.update(dict(zip(word_ids.tolist(), np.bincount(words).tolist(), strict=True)))
