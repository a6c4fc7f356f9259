"""Reads stored sentences from PostgreSQL as whole columns, with no Python object per token."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sentidb.index.schema import EPOCH_DAY, NO_DAY, UNRATED
from sentidb.store.binary import array_elements, numbers
from sentidb.store.database import Connection
from sentidb.store.packed_terms import SELECT_TERMS, unpack_terms
from sentidb.text.arrays import Numbers, ranked

# During a load the planner's statistics describe an empty table.
USE_INDEXES = "set local enable_seqscan = off; set local max_parallel_workers_per_gather = 0"

_SENTENCES = f"""
    select
        string_agg(int8send(review_id), ''),
        string_agg(int4send(sentence_no), ''),
        string_agg(int4send(coalesce(sign, {UNRATED})), ''),
        string_agg(int4send(coalesce(cardinality(adjective_at), 0)), ''),
        {SELECT_TERMS},
        string_agg(array_send(adjective_at), ''),
        string_agg(array_send(noun_at), '')
    from (
        select * from sentidb_store.sentences
        where review_id = any(%b::bigint[]) order by review_id, sentence_no
    ) as ordered
"""
_REVIEWS = f"""
    select review_id, item, coalesce(posted_at::date - date '1970-01-01' + {EPOCH_DAY}, {NO_DAY})
    from sentidb_store.reviews where review_id = any(%b::bigint[]) order by review_id
"""
_TERMS = """
    select form, lemma, pos
    from sentidb_store.terms join sentidb_store.words using (word_id)
    where term_id = any(%b::integer[]) order by term_id
"""


@dataclass(frozen=True)
class StoredSentences:
    """Sentences in the order of their reviews, and their tokens end to end."""

    columns: dict[str, Numbers]  # per sentence, as in the schema
    items: list[str | None]  # per review
    review: Numbers  # per sentence: its review's place in `items`
    terms: list[tuple[str, str, str]]  # form, lemma, pos
    term: Numbers  # per token: its place in `terms`
    sentence: Numbers  # per token
    position: Numbers  # per token, from 0
    adjective: Numbers  # per pair: its two tokens
    noun: Numbers


def read_sentences(connection: Connection, review_ids: list[int]) -> StoredSentences:
    """Call it inside a transaction."""
    connection.execute(USE_INDEXES)
    row = [value or b"" for value in fetch(connection, _SENTENCES, review_ids)[0]]
    review_id = numbers(row[0], ">i8")
    sentence_no, sign, pairs = (numbers(value, ">i4") for value in row[1:4])
    tokens, token_terms = unpack_terms(*row[4:6])
    term_ids, term = ranked(token_terms)
    first_token = np.cumsum(tokens) - tokens
    sentence = np.repeat(np.arange(len(tokens), dtype=np.int32), tokens)
    before_pair = np.repeat(first_token - 1, pairs)

    reviews = fetch(connection, _REVIEWS, review_ids)
    review = np.searchsorted([found[0] for found in reviews], review_id)
    day = np.array([found[2] for found in reviews], dtype=np.int32)[review]
    return StoredSentences(
        columns={
            "review_id": review_id,
            "sentence_no": sentence_no,
            "sign": sign,
            "tokens": tokens,
            "day": day,
        },
        items=[found[1] for found in reviews],
        review=review,
        terms=fetch(connection, _TERMS, term_ids.tolist()),
        term=term,
        sentence=sentence,
        position=(np.arange(len(term)) - first_token[sentence]).astype(np.int16),
        adjective=before_pair + array_elements(row[6], pairs, ">i2"),
        noun=before_pair + array_elements(row[7], pairs, ">i2"),
    )


def fetch(connection: Connection, query: str, *parameters: Any) -> list[Any]:
    """Rows by a plan made for these very arrays."""
    return connection.execute(query, parameters, binary=True, prepare=False).fetchall()
