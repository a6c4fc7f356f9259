"""The peer for counting: DuckDB in memory, on all cores, with a corpus's tokens ready as integers."""

import os
from functools import cache

import duckdb
import numpy as np
import pyarrow

from sentidb.store.binary import array_elements, numbers

_SENTENCES = """
    select
        string_agg(int4send(review_id::integer), ''), string_agg(int2send(coalesce(sign, 2)::smallint), ''),
        string_agg(int4send(cardinality(word_ids)), ''), string_agg(array_send(word_ids), ''),
        string_agg(int4send(coalesce(cardinality(negated_at), 0)), ''),
        coalesce(string_agg(array_send(negated_at), ''), '')
    from sentidb_store.sentences where review_id = any(%b::bigint[])
"""
_REVIEWS = "select review_id::integer, item, posted_at::date as day from reviews where corpus = %s order by 1"
_WORDS = "select word_id, language, lemma, pos from sentidb_store.words"

# The quickest form that we found. A sign of 2 is unrated.
COUNTS = """
    count(*) as tokens, count(distinct review_id) as documents, count(distinct sentence_id) as sentences,
    count(*) filter (negated) as negated
"""


def word_counts(condition="true"):
    """Each word's counts in the positive and in the negative text of the reviews that meet a condition."""
    return f"""
        select language, lemma, pos, n.* from (
            select word_id, sign, {COUNTS} from tokens join reviews using (review_id)
            where abs(sign) = 1 and {condition} group by all
        ) as n join words using (word_id)
    """


@cache
def tokens_in_duckdb(warehouse, corpus):
    """A connection with `tokens` (review_id, sentence_id, sign, word_id, negated), `reviews` and `words`."""
    duck = duckdb.connect(config={"threads": os.cpu_count(), "autoinstall_known_extensions": False})
    reviews = warehouse.sql(_REVIEWS, [corpus])
    for name, rows in (("reviews", reviews), ("words", warehouse.sql(_WORDS))):
        duck.from_arrow(pyarrow.Table.from_pylist(rows)).create(name)
    duck.execute("create table tokens (review_id int, sentence_id int, sign tinyint, word_id int, negated boolean)")
    ids, done = [row["review_id"] for row in reviews], 0
    with warehouse.database.connection() as connection:
        for start in range(0, len(ids), 10_000):
            packed = connection.execute(_SENTENCES, [ids[start : start + 10_000]], binary=True).fetchone()
            table, sentences = _tokens(done, *packed)
            duck.from_arrow(table).insert_into("tokens")
            done += sentences
    return duck


def _tokens(first_sentence, review_ids, signs, sizes, word_ids, negated_sizes, negated_at):
    sizes, negated_sizes = numbers(sizes, ">i4"), numbers(negated_sizes, ">i4")
    negated = np.zeros(sizes.sum(), dtype=bool)
    places = array_elements(negated_at, negated_sizes, ">i2")
    negated[np.repeat(np.cumsum(sizes) - sizes, negated_sizes) + places - 1] = True
    columns = {
        "review_id": np.repeat(numbers(review_ids, ">i4"), sizes),
        "sentence_id": np.repeat(first_sentence + np.arange(len(sizes)), sizes),
        "sign": np.repeat(numbers(signs, ">i2"), sizes),
        "word_id": array_elements(word_ids, sizes, ">i4"),
    }
    table = {name: column.astype(np.int32) for name, column in columns.items()} | {"negated": negated}
    return pyarrow.table(table), len(sizes)
