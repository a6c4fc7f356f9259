import pytest

from tests.questions import stays as reviews


@pytest.fixture(scope="session")
def stays(new_warehouse):
    """A warehouse with the corpus "stays". Tests may add corpora, and leave this one as it is."""
    with new_warehouse() as warehouse:
        reviews.load(warehouse)
        yield warehouse
