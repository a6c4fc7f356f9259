"""Batches commit in any order, so a load that is cut short has stored any subset of them."""

import random
from itertools import combinations

import pytest

from sentidb.ingest import loading, pool
from tests import samples

TEXT = "The room was clean and the staff were friendly."
# The last row is like those before it, which say less.
LOOKALIKES = {
    "row numbers": [
        {"id": 1, "date": None, "rating": 5, "text": TEXT},
        {"id": 2, "date": "2024-03-14", "rating": None, "text": TEXT},
        {"id": 3, "date": "2024-03-14", "rating": 5, "text": TEXT},
    ],
    "no ids": [
        {"item": None, "date": "2024-03-14", "rating": 5, "text": TEXT},
        {"item": "north", "date": None, "rating": 5, "text": TEXT},
        {"item": "north", "date": "2024-03-14", "rating": 5, "text": TEXT},
    ],
    "ids for each item": [
        {"review_id": 1, "item": "south", "date": None, "rating": 5, "text": TEXT},
        {"review_id": 1, "item": "north", "date": "2024-03-14", "rating": 5, "text": TEXT},
    ],
}


def said(corpus):
    columns = ("external_id", "item", "posted_at", "stars", "label", "title", "text", "metadata")
    return sorted(str([review[name] for name in columns]) for review in corpus.reviews())


def load_only(corpus, rows, numbers, monkeypatch):
    """Each row is a batch, and those with these numbers commit."""
    store = loading.store_batch
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(pool, "BATCH_CHARACTERS", range(1, 1))
        patch.setattr(loading, "store_batch", lambda batch: store(batch) if batch.number in numbers else batch.tally)
        patch.setattr(loading, "corrections", lambda *_: 1 / 0)
        corpus.load(rows)


def assert_reruns_end_as_a_clean_load(new_corpus, rows, subsets, monkeypatch):
    clean = new_corpus()
    assert clean.load(rows)["added"] == len(rows)
    for numbers in subsets:
        corpus = new_corpus()
        load_only(corpus, rows, numbers, monkeypatch)
        before = corpus.reviews()
        assert len(before) == len(numbers)
        summary = corpus.load(rows)
        assert said(corpus) == said(clean), numbers
        assert corpus.reviews()[: len(before)] == before
        assert (summary["already_present"], summary["added"]) == (len(numbers), len(rows) - len(numbers))


@pytest.mark.parametrize("kind", LOOKALIKES)
def test_every_subset_of_rows_that_look_alike(new_corpus, monkeypatch, kind):
    rows = LOOKALIKES[kind]
    numbers = range(1, len(rows) + 1)
    subsets = [subset for size in numbers[:-1] for subset in combinations(numbers, size)]
    assert_reruns_end_as_a_clean_load(new_corpus, rows, subsets, monkeypatch)


def test_random_subsets_of_a_crowd(new_corpus, monkeypatch):
    rng = random.Random(1)
    rows = [row | {"text": TEXT, "date": rng.choice(["2024-03-14", None])} for row in samples.reviews(40)]
    subsets = [range(21, 41), rng.sample(range(1, 41), 20)]
    assert_reruns_end_as_a_clean_load(new_corpus, rows, subsets, monkeypatch)


def test_a_new_row_takes_no_review_that_a_later_row_repeats(new_corpus):
    rows, clean, daily = LOOKALIKES["no ids"], new_corpus(), new_corpus()
    clean.load(rows)
    daily.load(rows[-1:])
    assert daily.load(rows)["added"] == 2
    assert said(daily) == said(clean)
