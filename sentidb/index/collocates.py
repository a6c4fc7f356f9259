"""The words that a query's sentences hold more often than other sentences with the same label."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from psycopg.rows import dict_row

from sentidb.index.matching import Matcher
from sentidb.index.query import Query, sought, words_of
from sentidb.index.reading import SegmentReader
from sentidb.index.resolving import Resolution, resolve
from sentidb.index.schema import LABELS, SEPARATOR
from sentidb.index.source import USE_INDEXES, fetch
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
    from unnest(%(word_ids)b::integer[], %(tf)b::integer[], %(sentences)b::integer[])
        as found (word_id, tf, sentences)
    join sentidb_store.words using (word_id)
    join sentidb_store.word_counts using (word_id)
    join sentidb_store.class_counts using (corpus_id, language)
    cross join sentidb.log_odds_z(tf, tf_{label} - tf, %(tokens)s, tokens_{label} - %(tokens)s) as z
    where corpus_id = %(corpus_id)s and sentidb.is_content_word(pos) and coalesce(z > 0, true)
        and lemma <> all(%(own)s::text[]) and (%(pos)s::text is null or pos = %(pos)s)
    order by z desc nulls last, found.sentences desc, lemma, pos
    limit %(limit)s
"""


def collocates(index: Index, query: Query, language: str | None, pos: str | None, limit: int) -> Rows:
    index.connection.execute(USE_INDEXES)
    found = [row for code in index.languages(language) for row in _in_language(index, query, code, pos, limit)]
    found.sort(key=lambda row: (row["log_odds_z"] or 0, row["sentences"]), reverse=True)
    by_label = [[row for row in found if row["label"] == label][:limit] for label in ("positive", "negative")]
    return Rows([*by_label[0], *by_label[1]], COLUMNS)


def _in_language(index: Index, query: Query, language: str, pos: str | None, limit: int) -> Iterator[Row]:
    resolution = resolve(index, language, words_of(query))
    counts: dict[int, tuple[Counter[int], Counter[int]]] = {sign: (Counter(), Counter()) for sign in (1, -1)}
    own: set[str] = set()
    for reader in index.readers(language):
        own.update(_own_lemmas(reader, query, resolution))
        matches = Matcher(reader, resolution).occurrences(query) > 0
        for sign, (tf, sentences) in counts.items():
            _count_words(index, reader, np.flatnonzero(matches & (reader.column("sign") == sign)), tf, sentences)
    for sign, (tf, sentences) in counts.items():
        parameters = {
            "corpus_id": index.corpus_id,
            "label": LABELS[sign],
            "word_ids": list(tf),
            "tf": list(tf.values()),
            "sentences": [sentences[word_id] for word_id in tf],
            "tokens": tf.total(),
            "own": list(own),
            "pos": pos,
            "limit": limit,
        }
        cursor = index.connection.cursor(row_factory=dict_row)
        yield from cursor.execute(_RANKED.format(label=LABELS[sign]), parameters, prepare=False)


def _own_lemmas(reader: SegmentReader, query: Query, resolution: Resolution) -> Iterator[str]:
    """A word is not its own collocate."""
    for word in {word for part in sought(query) for word in words_of(part)}:
        for lookup in resolution.lookups[word]:
            for term, _ in reader.terms(lookup):
                yield term.split(SEPARATOR)[0 if lookup.field == "lemma" else 2]


def _count_words(
    index: Index, reader: SegmentReader, documents: Numbers, tf: Counter[int], sentences: Counter[int]
) -> None:
    if not len(documents):
        return
    keys = (reader.column(name)[documents].tolist() for name in ("review_id", "sentence_no"))
    packed_sizes, packed_words = fetch(index.connection, _WORDS, *keys)[0]
    sizes = numbers(packed_sizes, ">i4")
    word_ids, word = ranked(array_elements(packed_words, sizes, ">i4"))
    places = np.sort(np.repeat(np.arange(len(sizes)) << 32, sizes) | word)
    once_each = places[np.diff(places, prepend=-1) != 0].astype(np.int32)
    for counter, words in ((tf, word), (sentences, once_each)):
        counter.update(dict(zip(word_ids.tolist(), np.bincount(words).tolist(), strict=True)))
