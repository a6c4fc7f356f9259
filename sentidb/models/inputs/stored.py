"""Reads stored reviews as arrays of their terms."""

from collections.abc import Collection, Sequence

import numpy as np

from sentidb.models.arrays import Array, bounds_of
from sentidb.models.declaration import Input
from sentidb.models.inputs.documents import Documents, SentenceOpinions, Vocabulary, whole_text
from sentidb.store.binary import array_elements, numbers
from sentidb.store.database import Connection
from sentidb.store.packed_terms import SELECT_TERMS, unpack_terms
from sentidb.text.analysis import Term
from sentidb.text.arrays import ranked

_REVIEWS_AT_ONCE = 1000
_POSITIONS = ("negated_at", "adjective_at", "noun_at")
# Each column comes as one string of bytes, since making Python's lists would take longer than training.
_SENTENCES = """
    select string_agg(int8send(review_id), ''), string_agg(int4send(coalesce(sign, 0)), ''), {arrays}
    from (
        select * from sentidb_store.sentences where review_id = any(%b::bigint[]) order by review_id, sentence_no
    ) as sentences
"""
_OPINIONS = """
    select
        string_agg(int8send(review_id), ''), string_agg(int4send(sentence_no), ''), string_agg(int2send(hundredths), '')
    from (
        select review_id, unnest(sentence_nos) as sentence_no, unnest(wording_ids) as wording_id
        from sentidb_store.review_opinions where review_id = any(%b::bigint[])
    ) as opinions
    join sentidb_store.wordings using (wording_id)
    where hundredths <> 0
"""
_SIZES_AND_VALUES = "string_agg(int4send(coalesce(cardinality({0}), 0)), ''), string_agg(array_send({0}), '')"


def read_documents(connection: Connection, review_ids: Array, languages: Array, reads: Collection[Input]) -> Documents:
    """The reviews with these ascending ids. One that was not analysed has no sentences."""
    tagged = "tags" in reads
    query = _SENTENCES.format(arrays=", ".join([SELECT_TERMS, *map(_SIZES_AND_VALUES.format, _POSITIONS * tagged)]))
    pieces = []
    for first in range(0, max(len(review_ids), 1), _REVIEWS_AT_ONCE):
        ids = review_ids[first : first + _REVIEWS_AT_ONCE].tolist()
        (row,) = connection.execute(query, [ids], binary=True, prepare=False)
        pieces.append(_unpacked(*(data or b"" for data in row)))
    review, sign, lengths, term_ids, *marks = map(np.concatenate, zip(*pieces, strict=True))

    starts = bounds_of(lengths)
    negated = np.zeros(len(term_ids) if tagged else 0, dtype=np.bool_)
    to_noun = np.zeros(len(negated), dtype=np.int16)
    if tagged:
        negations, negated_at, adjectives, adjective_at, _, noun_at = marks
        negated[np.repeat(starts[:-1], negations) + negated_at - 1] = True
        to_noun[np.repeat(starts[:-1], adjectives) + adjective_at - 1] = noun_at - adjective_at
    present, term = ranked(term_ids)
    bounds = np.append(np.searchsorted(review, review_ids), len(review))
    vocabulary = _vocabulary(connection, present.tolist(), tagged)
    opinions = _opinions(connection, review_ids, bounds) if "opinions" in reads else None
    texts = _texts(connection, review_ids) if "texts" in reads else None
    return Documents(vocabulary, languages, bounds, starts, sign, term, negated, to_noun, opinions, texts)


def sentence_texts(connection: Connection, review_ids: Array) -> Array:
    rows = connection.execute(
        "select text from sentidb.sentences where review_id = any(%b::bigint[]) order by review_id, sentence_no",
        [review_ids.tolist()],
        prepare=False,
    )
    return np.array([text for (text,) in rows], dtype=object)


def _opinions(connection: Connection, review_ids: Array, bounds: Array) -> SentenceOpinions:
    """As the reviews' own words have them, without the lexicon, which has seen the labels."""
    (row,) = connection.execute(_OPINIONS, [review_ids.tolist()], binary=True, prepare=False)
    review, number, hundredths = map(numbers, (data or b"" for data in row), (">i8", ">i4", ">i2"))
    sentence = bounds[np.searchsorted(review_ids, review)] + number - 1
    order, nowhere = np.lexsort((hundredths, sentence)), np.zeros(len(sentence), dtype=np.int16)
    return SentenceOpinions(
        bounds_of(np.bincount(sentence, minlength=bounds[-1])), hundredths[order] / 100, nowhere, nowhere
    )


def _texts(connection: Connection, review_ids: Array) -> Array:
    rows = connection.execute(
        "select title, text from sentidb_store.reviews where review_id = any(%b::bigint[]) order by review_id",
        [review_ids.tolist()],
        prepare=False,
    )
    return np.array([whole_text(*row) for row in rows], dtype=object)


def _unpacked(review_ids: bytes, signs: bytes, lengths: bytes, packed_terms: bytes, *arrays: bytes) -> list[Array]:
    """Review ids and signs, then the sizes and the elements of the terms and of each column of positions."""
    found = [numbers(review_ids, ">i8"), numbers(signs, ">i4"), *unpack_terms(lengths, packed_terms)]
    for packed_sizes, elements in zip(arrays[::2], arrays[1::2], strict=True):
        sizes = numbers(packed_sizes, ">i4")
        found += [sizes, array_elements(elements, sizes, ">i2")]
    return found


def _vocabulary(connection: Connection, term_ids: Sequence[int], tagged: bool) -> Vocabulary:
    columns = "form, lemma, pos, tag, word_id" if tagged else "form"
    rows = connection.execute(
        f"select {columns} from sentidb.terms where term_id = any(%b::integer[]) order by term_id",
        [term_ids],
        binary=True,
        prepare=False,
    ).fetchall()
    analysed = rows if tagged else []
    return Vocabulary(
        [row[0] for row in rows],
        [Term(*row[:4]) for row in analysed],
        np.array([row[4] for row in analysed], dtype=np.int64),
    )
