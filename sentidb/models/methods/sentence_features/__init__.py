"""`sentence-features`: the 24 features of Gezici et al., and a support vector machine on them."""

from collections.abc import Sequence

from sentidb.errors import SentidbError
from sentidb.models.declaration import Method, any_text, entries, one_of

SENTENCE_KINDS = ("subjective", "pure", "non-irrealis")
FEATURE_COUNT = 24


def _feature_numbers(flag: str, given: str | Sequence[int]) -> list[int]:
    known = [str(number) for number in range(1, FEATURE_COUNT + 1)]
    numbers: set[int] = set()
    for entry in entries(given):
        ends = entry.replace("f", "").split("-", 1)
        if not set(ends) <= set(known) or int(ends[0]) > int(ends[-1]):
            raise SentidbError(f'{flag} takes numbers from 1 to {FEATURE_COUNT}, such as 1-3,22, not "{entry}".')
        numbers.update(range(int(ends[0]), int(ends[-1]) + 1))
    return sorted(numbers)


_KIND = one_of(SENTENCE_KINDS)
METHOD = Method(
    "sentence-features",
    reads=("tags", "lexicon"),
    options={"base": any_text, "features": _feature_numbers, "prune": _KIND, "weight": _KIND},
)
