from itertools import count

import pytest


class Inn:
    """A corpus of its own in a shared warehouse."""

    def __init__(self, warehouse, name):
        self.warehouse, self.name, self._guests = warehouse, name, count()

    def load(self, *reviews, language="en"):
        records = [{"text": review} if isinstance(review, str) else review for review in reviews]
        records = [{"author": f"guest {next(self._guests)}"} | record for record in records]
        self.warehouse.ingest(records, corpus=self.name, language=language, index=False)

    def opinions(self):
        return self.warehouse.sql(
            "select * from opinions where corpus = %s order by review_id, opinion_no", [self.name]
        )

    def said(self):
        """Each distinct aspect and expression, with its sign."""
        return {(row["aspect"], row["expression"], 1 if row["polarity"] > 0 else -1) for row in self.opinions()}

    def aspects(self, **options):
        return {row["aspect"]: row for row in self.warehouse.aspects(self.name, **options)}

    def override(self, lemma, polarity, **options):
        return self.warehouse.lexicon.override(self.name, lemma, polarity, **options)


@pytest.fixture(scope="package")
def shared_warehouse(new_warehouse):
    with new_warehouse() as warehouse:
        yield warehouse


_numbers = count()


@pytest.fixture
def new_inn(shared_warehouse):
    return lambda: Inn(shared_warehouse, f"inn-{next(_numbers)}")


@pytest.fixture
def inn(new_inn):
    return new_inn()
