import itertools

import pytest


@pytest.fixture(scope="module")
def shared_warehouse(new_warehouse):
    with new_warehouse() as made:
        yield made


_numbers = itertools.count()


class Corpus:
    """A new corpus in a warehouse that a module's tests share."""

    def __init__(self, warehouse):
        self.warehouse, self.name = warehouse, f"corpus {next(_numbers)}"

    def load(self, source, **flags):
        summary = self.warehouse.ingest(source, self.name, index=False, **flags)
        assert summary["rows_read"] == sum(
            summary[fate] for fate in ("added", "replaced", "already_present", "set_aside")
        )
        return summary

    def reviews(self):
        return self.warehouse.sql("select * from reviews where corpus = %s order by review_id", [self.name])

    def column(self, name):
        return [review[name] for review in self.reviews()]


@pytest.fixture
def new_corpus(shared_warehouse):
    return lambda: Corpus(shared_warehouse)


@pytest.fixture
def corpus(new_corpus):
    return new_corpus()
