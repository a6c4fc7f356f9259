"""What a load counts and looks up in its workers, and what it sums up at its end."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from sentidb.ingest import pool
from sentidb.ingest.analysis import ids
from sentidb.ingest.writing import summing_up
from sentidb.store import vocabulary

CLAUSES = [
    "The room was clean, but the other room was not clean",
    "A quiet bed and a quiet bed",
    "Never a friendly waiter",
    "Das Zimmer war nicht sauber und das Bett war hart",
    "<br>",
]


def test_a_loads_counts_equal_the_servers_recount(warehouse, monkeypatch):
    monkeypatch.setattr(pool, "BATCH_CHARACTERS", range(1500, 1501))
    monkeypatch.setattr(ids, "MAX_CACHED", 20)
    chance = random.Random(1)

    def text():
        return ". ".join(chance.choices(CLAUSES, k=chance.randint(1, 3)))

    rows = [
        {
            "id": f"r{number}",
            "title": text(),
            "text": text(),
            "disliked": text(),
            "rating": chance.choice([1, 3, 5, ""]),
        }
        for number in range(40)
    ]
    warehouse.ingest(rows, "c", index=False, text="text", disliked="disliked")
    (stored,) = warehouse.sql("select sum(negated_positive) * sum(negated_other) as n from sentidb_store.pair_counts")
    assert stored["n"] > 0
    assert warehouse.check()["problems"] == []


def test_writers_of_the_same_words_get_the_same_ids(warehouse):
    def add(seed):
        words = [("en", f"word{number}", "NOUN") for number in random.Random(seed).choices(range(3000), k=2000)]
        with warehouse.database.connection() as connection:
            return set(zip(vocabulary.word_ids(connection, words), (lemma for _, lemma, _ in words), strict=True))

    warehouse.sql("select")
    with ThreadPoolExecutor(4) as threads:
        given = set().union(*threads.map(add, range(8)))
    stored = warehouse.sql("select word_id, lemma from sentidb_store.words where lemma like 'word%%'")
    assert given == {(row["word_id"], row["lemma"]) for row in stored}


def test_an_interruption_does_not_wait_for_the_summing(warehouse):
    warehouse.ingest([{"text": "A clean room."}], "c", index=False)
    database = warehouse.database
    with database.connection() as blocker, blocker.transaction(), database.connection() as connection:
        blocker.execute("select from sentidb_store.corpora for update")
        with pytest.raises(KeyboardInterrupt), summing_up(database, connection, "c"):
            raise KeyboardInterrupt
