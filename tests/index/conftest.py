import pytest

from sentidb.index import updating
from sentidb.index.segments import planning
from tests.samples import reviews


@pytest.fixture(scope="module")
def small_segments():
    """A segment holds about 25 generated reviews, and all are built in this process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planning, "SEGMENT_SIZE", 4000)
        patch.setattr(updating, "_POOL_FROM", 10**6)
        yield


@pytest.fixture(scope="module")
def stays(new_warehouse, small_segments):
    """Generated reviews in both languages, in several segments of which some have deletions."""
    with new_warehouse() as warehouse:
        warehouse.ingest(reviews(160), "stays", id="id")
        warehouse.ingest(reviews(10, seed=1), "other")
        warehouse.delete("stays", external_ids=range(0, 160, 11))
        yield warehouse
