"""Storing which reviews praise and criticise what, so that a large slice need not be judged at each question."""

import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.analysis.copying import array_fields, copy_in, framed, text_field
from sentidb.store.database import Connection
from sentidb.store.queries import scalar
from sentidb.text.arrays import sorted_distinct

BLOCK_REVIEWS = 2**15 - 1  # a place in a block is a smallint
FEWEST_REVIEWS = 3000  # fewer are judged quickly enough when they are asked for

Numbers = NDArray[np.int64]

_UNLISTED = """
    select review_id from sentidb_store.review_opinions where corpus_id = %(corpus)s
    except select unnest(review_ids) from sentidb_store.voice_blocks where corpus_id = %(corpus)s
"""
# By date, so that a slice of some years holds most blocks wholly or not at all.
_NEW_BLOCKS = f"""
    insert into sentidb_store.voice_blocks (corpus_id, judged_by, review_ids)
    select %(corpus)s, (select sentidb_store.judgement_digest(%(corpus)s)), array_agg(review_id order by review_id)
    from (
        select review_id, (row_number() over (order by posted_at, review_id) - 1) / %(size)s as block_no
        from sentidb_store.reviews where review_id = any(array({_UNLISTED} order by 1))
    ) as numbered
    group by block_no
    returning block_id
"""
_COPY = """
    copy sentidb_store.voice_lists (block_id, list, aspect_ids, expression_ids, ends, members)
    from stdin (format binary)
"""


def list_voices(connection: Connection, corpus_id: int) -> None:
    """Replace the blocks that another lexicon or other topics judged, and make blocks of the reviews that have none."""
    given = {"corpus": corpus_id, "size": BLOCK_REVIEWS}
    drop = "delete from sentidb_store.voice_blocks where corpus_id = %(corpus)s and "
    drop_outdated = drop + "judged_by <> (select sentidb_store.judgement_digest(%(corpus)s))"
    with connection.transaction():
        # Whoever changes reviews drops their blocks under this lock.
        connection.execute("select from sentidb_store.corpora where corpus_id = %s for no key update", [corpus_id])
        connection.execute(drop_outdated, given)
        if scalar(connection, f"select count(*) from ({_UNLISTED}) as unlisted", given) < FEWEST_REVIEWS:
            return
        connection.execute(drop + "cardinality(review_ids) < %(size)s", given)
        block_ids = [block_id for (block_id,) in connection.execute(_NEW_BLOCKS, given, prepare=False)]
        with connection.cursor("voices", binary=True) as blocks:
            blocks.execute("select * from sentidb_store.packed_opinions(%s, %s::integer[])", [corpus_id, block_ids])
            while block := blocks.fetchone():
                copy_in(connection, _COPY, _rows(*block))
        # The lexicon and topics change without the lock. These blocks would be read again once that is taken back.
        connection.execute(drop_outdated, given)


def _rows(block_id: int, members: bytes, review_ids: bytes, *columns: bytes) -> bytes:
    review = np.searchsorted(_elements(members, 8), _elements(review_ids, 8)) + 1
    start = struct.pack(">hii", 6, 4, block_id)
    return framed(
        b"".join([start, text_field(name), *(array_fields(array, np.array([0, len(array)]))[0] for array in arrays)])
        for name, arrays in _lists(review, *(_elements(packed, 4) for packed in columns))
    )


def _elements(packed: bytes, size: int) -> Numbers:
    """Of one array that `array_send` wrote."""
    return np.frombuffer(packed, [("length", ">i4"), ("value", f">i{size}")], offset=20)["value"].astype(np.int64)


def _lists(
    review: Numbers, aspect: Numbers, expression: Numbers, side: Numbers
) -> Iterator[tuple[str, list[NDArray[np.signedinteger]]]]:
    """Those of `live_voices` that are not empty, as the arrays of `voice_lists`."""
    # One number for each opinion, since numbers sort much faster than rows. Ranks keep it within 63 bits.
    expression_ids = sorted_distinct(np.append(expression, 0))
    ranks = np.zeros(expression_ids[-1] + 1, dtype=np.int64)
    ranks[expression_ids] = np.arange(len(expression_ids))
    lowest, places = int(aspect.min(initial=0)), BLOCK_REVIEWS + 1
    aspect_step = len(expression_ids) * places
    aspects, expressions = (aspect - lowest) * aspect_step + review, ranks[expression] * places
    pairs, complaints = aspects + expressions, expressions + review - lowest * aspect_step
    again, praises, named = abs(side) == 2, side > 0, aspect != 0
    praised, criticised = sorted_distinct(aspects[named & praises]), sorted_distinct(aspects[named & ~praises])
    lists = {
        "praised": praised,
        "criticised": criticised,
        "both": np.intersect1d(praised, criticised, assume_unique=True),
        "praise": sorted_distinct(pairs[named & praises]),
        "criticism": sorted_distinct(pairs[named & ~praises]),
        "complaint": sorted_distinct(complaints[~praises]),
        "unnamed": np.sort(aspects[again]),
    }
    for name, keys in lists.items():
        if len(keys):
            terms, members = np.divmod(keys, places)
            ends = np.flatnonzero(np.diff(terms, append=-1)) + 1
            its_aspects, its_ranks = np.divmod(terms[ends - 1], len(expression_ids))
            entries = [each.astype(np.int32) for each in (its_aspects + lowest, expression_ids[its_ranks], ends)]
            yield name, [*entries, members.astype(np.int16)]
