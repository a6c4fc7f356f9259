"""A corpus's list of phrases only makes `phrases` quicker."""

import random

import pytest

from sentidb.ingest.phrases import noting

COMMON = ["The front desk was very rude.", "Front desks were not helpful!", "Great location, clean room.", "Nice pool."]
ADJECTIVES = ["cold", "small", "dirty", "noisy", "lovely", "cheap", "old", "dark"]
NOUNS = ["bed", "shower", "lobby", "carpet", "window", "towel", "garden", "elevator"]
QUESTIONS = [
    {"count": count, "min_words": size, **within}
    for count in (1, 3, 40)
    for size in (2, 3)
    for within in ({}, {"label": "negative"}, {"item": "hotel 1"})
]
SENTENCES_READ = "select pg_stat_get_xact_tuples_fetched('sentidb_store.sentences_pkey'::regclass)"


@pytest.fixture(autouse=True)
def short_lists(monkeypatch):
    for name, value in {"FEWEST_TOKENS": 750, "FEWEST_NOTED": 20, "LISTED": 30, "SAMPLE": 40}.items():
        monkeypatch.setattr(noting, name, value)


def load(warehouse, corpus, seed, count, ending=""):
    chance = random.Random(seed)
    reviews = [
        {
            "text": " ".join(
                [*chance.choices(COMMON, [5, 2, 3, 1], k=2), f"A {chance.choice(ADJECTIVES)} {chance.choice(NOUNS)}."]
            )
            + ending,
            "rating": chance.randint(1, 5),
            "item": f"hotel {number % 3}",
            "author": f"guest {seed} {number}",
        }
        for number in range(count)
    ]
    warehouse.ingest(reviews, corpus=corpus, language="en", index=False)


def stored(warehouse, corpus, query):
    return warehouse.sql(f"{query} where corpus_id = sentidb_store.corpus_id_of(%s)", [corpus])


def assert_same_as_from_sentences(warehouse, corpus):
    assert not warehouse.check(corpus)["problems"]
    answers = [warehouse.phrases(corpus, **question) for question in QUESTIONS]
    (was,) = stored(warehouse, corpus, "select most_unlisted from sentidb_store.phrase_lists")
    stored(warehouse, corpus, "update sentidb_store.phrase_lists set most_unlisted = 1000000")
    assert answers == [warehouse.phrases(corpus, **question) for question in QUESTIONS]
    stored(warehouse, corpus, f"update sentidb_store.phrase_lists set most_unlisted = {was['most_unlisted']}")


def test_answers_stay_exact_as_a_corpus_grows_and_shrinks(stays):
    def sizes():
        (row,) = stored(stays, "phrased", "select chosen_from, noted from sentidb_store.phrase_lists")
        assert_same_as_from_sentences(stays, "phrased")
        return row["chosen_from"], row["noted"]

    load(stays, "phrased", 1, 90)
    assert sizes() == (90, 90)
    load(stays, "phrased", 2, 30, " FRONT DESK. Broken lamp.")
    assert sizes() == (90, 120)
    load(stays, "phrased", 3, 10, " Loud music." * 40)
    assert sizes() == (90, 120)
    assert stays.phrases("phrased", count=1)[0]["phrase"] == "loud music"
    load(stays, "phrased", 4, 20)
    assert sizes() == (90, 150)
    stays.delete("phrased", item="hotel 0")
    assert sizes() == (90, 150)
    load(stays, "phrased", 5, 40)
    assert sizes() == (139, 139)


def test_the_commonest_phrases_read_no_sentences_and_check_finds_wrong_notes(stays):
    load(stays, "noted", 6, 60)
    with stays.database.snapshot() as connection:
        before = connection.execute(SENTENCES_READ).fetchone()
        assert connection.execute("select phrase from phrases('noted', top => 1)").fetchall() == [("front desk",)]
        assert connection.execute(SENTENCES_READ).fetchone() == before
    stored(stays, "noted", "update sentidb_store.review_phrases set entries = entries[2:]")
    assert "phrases" in stays.check("noted")["problems"][0]["problem"]
