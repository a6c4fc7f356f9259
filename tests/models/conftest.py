import pytest

from tests.models.guests import MODELS, import_bases, load, reviews


@pytest.fixture(scope="session")
def trained(new_warehouse):
    """The corpora "en" and "de" with every model, and "en-test" and "de-test" with none. Tests only read it."""
    with new_warehouse() as warehouse:
        import_bases(warehouse)
        for language in ("en", "de"):
            load(warehouse, language, reviews(240, 0, language, stars=(1, 2, 3, 4, 5, None)), language, id="id")
            load(warehouse, f"{language}-test", reviews(100, 1, language), language)
            warehouse.lexicon.recompute(language, language)
            for method, task in reversed(MODELS):
                warehouse.train(language, method, task)
        yield warehouse


@pytest.fixture(scope="session")
def scratch(new_warehouse):
    """One warehouse with the base lexicons, for tests that each bring a corpus of their own."""
    with new_warehouse() as warehouse:
        import_bases(warehouse)
        yield warehouse


@pytest.fixture
def corpus(request):
    """A name that no other test uses."""
    return request.node.name
