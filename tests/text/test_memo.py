import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sentidb.text.memo import Memo


@given(most=st.integers(1, 12), batches=st.lists(st.lists(st.integers(0, 20), unique=True), max_size=8))
def test_each_key_gets_its_row_and_the_last_ones_are_not_computed_again(most, batches):
    memo, last = Memo(most), set()

    def squares(new):
        assert last.isdisjoint(new)
        return np.array(new, dtype=int) ** 2

    for keys in batches:
        assert memo.rows(keys, squares).tolist() == [key**2 for key in keys]
        last = set(keys)
