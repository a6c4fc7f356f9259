import importlib.util

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sentidb.store import schema
from sentidb.store.packed_terms import pack_terms, unpack_terms

EDGES = [1, 255, 256, 2**16 - 1, 2**16, 2**24 - 1, 2**24, 2**31 - 1]
term_ids = st.one_of(st.sampled_from(EDGES), st.integers(1, 2**17), st.integers(1, 2**31 - 1))


def packed(sentences):
    ids = np.array([term for sentence in sentences for term in sentence], dtype=np.int32)
    fields = pack_terms(ids, np.cumsum([0, *map(len, sentences)]))
    return [field[:4] for field in fields], [field[4:] for field in fields]


@given(st.lists(st.lists(term_ids, min_size=1, max_size=5), max_size=5))
def test_terms_of_every_width_are_read_back(sentences):
    sizes, ids = unpack_terms(*map(b"".join, packed(sentences)))
    assert sizes.tolist() == list(map(len, sentences))
    assert ids.tolist() == [term for sentence in sentences for term in sentence]


def test_sql_reads_and_the_upgrade_writes_the_same_bytes(warehouse):
    spec = importlib.util.spec_from_file_location("revision", next(schema.MIGRATIONS.glob("*/*_packed_terms.py")))
    spec.loader.exec_module(revision := importlib.util.module_from_spec(spec))
    warehouse.sql(revision._PACK)
    sentences = [[edge, 7, edge // 3 + 1] for edge in EDGES]
    for sentence, value in zip(sentences, packed(sentences)[1], strict=True):
        query = "select array(select * from sentidb_store.unpack_terms(%s)) as ids, sentidb_store.packed(%s) as value"
        assert warehouse.sql(query, [value, sentence]) == [{"ids": sentence, "value": value}]
