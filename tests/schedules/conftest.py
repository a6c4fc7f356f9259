import pytest

from tests.lexicons.stays import import_base, load


@pytest.fixture
def loaded(warehouse):
    """A warehouse with the corpus "stays" and the base lexicon "base"."""
    load(warehouse)
    import_base(warehouse)
    return warehouse
