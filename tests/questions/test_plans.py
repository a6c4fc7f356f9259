"""The plans that we steer read few rows, by PostgreSQL's own count, in a client that has no setting of ours."""

import random

import psycopg
import pytest

REVIEWS = 2000
ROWS_READ = """
    select seq_tup_read + coalesce(idx_tup_fetch, 0) from pg_stat_xact_user_tables
    where schemaname = 'sentidb_store' and relname = %s
"""
ONE_ITEM = "corpus = 'many' and item = 'inn 7'"
NOUNS = ["bed", "room", "pool", "desk", "view", "price", "lobby", "towel", "door", "garden"]


@pytest.fixture(scope="module")
def plain_client(new_warehouse):
    """Each of 100 items has a hundredth of the reviews, and as many speak of a dirty sauna."""
    pick = random.Random(1).choice

    def review(number):
        good = number % 3 > 0
        words = ["good", "clean", "nice"] if good else ["bad", "noisy", "poor"]
        said = [f"The {pick(NOUNS)} was {pick(words)}." for _ in range(4)] + [f"We paid {number} euros."]
        said += ["The sauna was dirty."] * (number % 100 == 3)
        return {"text": " ".join(said), "rating": 5 if good else 1, "item": f"inn {number // 20}"}

    with new_warehouse() as warehouse:
        warehouse.ingest(list(map(review, range(REVIEWS))), corpus="many", language="en", index=False)
        warehouse.lexicon.recompute("many")
        with psycopg.connect(warehouse.database.url, autocommit=True) as connection:
            # The count would miss what other processes read.
            connection.execute("set search_path = sentidb; set max_parallel_workers_per_gather = 0")
            yield connection


@pytest.mark.parametrize(
    ("table", "query"),
    [
        ("sentences", "select * from tokens where corpus = 'many' and lemma = 'dirty'"),
        ("sentences", "select * from tokens where corpus = 'many' and form = 'sauna'"),
        ("sentences", "select * from tokens where review_id = 77"),
        ("sentences", f"select lemma from tokens join reviews using (corpus, review_id) where {ONE_ITEM}"),
        (
            "sentences",
            "select review_id, avg(polarity) from tokens join lexicon using (corpus, lemma, pos)"
            f" join reviews using (corpus, review_id) where {ONE_ITEM} and polarity <> 0 group by 1",
        ),
        (
            "sentences",
            "select polarity from reviews join tokens using (corpus, review_id)"
            f" join lexicon using (corpus, language, lemma, pos) where {ONE_ITEM}",
        ),
        ("sentences", "select * from concordance where corpus = 'many' and lemma = 'dirty'"),
        ("sentences", "select * from concordance where corpus = 'many' and lemma = 'the' limit 20"),
        ("sentences", "select * from pair_concordance where corpus = 'many' and noun = 'sauna'"),
        ("sentences", "select * from slice_pair_stats('many', slice(item => 'inn 7'))"),
        ("reviews", "select * from slice_word_stats('many', slice(item => 'inn 7'))"),
        ("documents", "select * from slice_word_stats('many', slice(item => 'inn 7'))"),
        ("documents", "select * from slice_word_stats('many', slice(item => 'inn 7', others => true))"),
        ("documents", "select * from compare_words('many', slice(item => 'inn 7'))"),
        ("documents", f"select * from monthly_word_counts where {ONE_ITEM}"),
        ("sentences", f"select * from monthly_lemma_counts where {ONE_ITEM}"),
        ("sentences", "select * from monthly_lemma_counts where corpus = 'many' and lemma = 'dirty'"),
        ("word_counts", "select * from slice_word_stats('many', null) where lemma = 'dirty'"),
    ],
)
def test_a_question_about_a_hundredth_reads_under_a_tenth(plain_client, table, query):
    (size,) = plain_client.execute(f"select count(*) from sentidb_store.{table}").fetchone()
    with plain_client.transaction():
        (before,) = plain_client.execute(ROWS_READ, [table]).fetchone()
        assert plain_client.execute(query).fetchall()
        (after,) = plain_client.execute(ROWS_READ, [table]).fetchone()
    assert 0 < after - before < size / 10


def test_a_topic_looks_up_its_members_whatever_its_caller_has_set(plain_client):
    with plain_client.transaction(force_rollback=True):
        plain_client.execute(
            "insert into sentidb_store.topic_nouns (corpus_id, topic, noun) values (1, 'spa', 'sauna')"
        )
        plain_client.execute("set local enable_sort = off; set local enable_nestloop = off")
        (before,) = plain_client.execute(ROWS_READ, ["opinion_names"]).fetchone()
        assert plain_client.execute("select member from sentidb_store.topic_aspects(1)").fetchall() == [("sauna",)]
        (after,) = plain_client.execute(ROWS_READ, ["opinion_names"]).fetchone()
    assert after - before < 5


def test_words_are_read_a_few_times_in_a_corpus_that_the_statistics_do_not_know(plain_client):
    """It is so after a small load beside a large corpus."""
    read = f"select ({ROWS_READ}) + ({ROWS_READ})"
    with plain_client.transaction(force_rollback=True):
        size = plain_client.execute("update sentidb_store.word_counts set corpus_id = 99").rowcount
        (before,) = plain_client.execute(read, ["words", "word_counts"]).fetchone()
        query = "select from sentidb_store.telling_words(99, array(select word_id from sentidb_store.words))"
        assert plain_client.execute(query).fetchall()
        (after,) = plain_client.execute(read, ["words", "word_counts"]).fetchone()
    assert after - before < 12 * size
