from itertools import accumulate

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sentidb.index.segments.blocks import read_every_list, write_blocks

GAPS = st.sampled_from([1, 2, 255, 256, 65_535, 65_536, 10**6])
BLOCKS = st.lists(st.tuples(GAPS, st.sampled_from([1, 1, 1, 2, 300])), min_size=1, max_size=4)


@given(st.lists(st.lists(BLOCKS, min_size=1, max_size=3), min_size=1, max_size=5))
def test_all_lists_read_at_once_are_what_was_written(lists):
    postings, starts, stored = [], [], b""
    for number, blocks in enumerate(lists):
        gaps, weights = np.array([posting for block in blocks for posting in block], dtype=np.int32).T
        documents = gaps.cumsum(dtype=np.int32)
        postings += zip([number] * len(gaps), documents.tolist(), weights.tolist(), strict=True)
        starts.append(len(stored))
        firsts = np.array([0, *accumulate(map(len, blocks[:-1]))])
        stored += b"".join(write_blocks(firsts, [False] * (len(blocks) - 1) + [True], documents, weights, None))
    read = read_every_list(memoryview(stored), np.array(starts))
    assert sorted(zip(*(column.tolist() for column in read), strict=True)) == postings
