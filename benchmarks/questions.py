"""Slices against the whole corpus, and what each of the explorer's questions reads, on all hotel reviews."""

from benchmarks.harness import Figure, duration, speedup, timed
from sentidb.questions.slices import Slice

COUNT_ALL = """
    select count(*) from sentidb_store.count_words(array(select review_id from reviews where corpus = %s))
"""
SCORE_ONE = "select count(log_odds_z) from slice_word_stats(%s, slice(item => %s))"
SENTENCES_READ = """
    select coalesce(sum(pg_stat_get_xact_tuples_fetched(oid)), 0)
        + sum(pg_stat_get_xact_tuples_returned(oid)) filter (where oid = sentences) as sentences
    from pg_class, cast('sentidb_store.sentences' as regclass) as sentences
    where oid = sentences or oid in (select indexrelid from pg_index where indrelid = sentences)
"""


def run(bench):
    warehouse, corpus = bench.warehouse, bench.corpus("hotels")
    items = warehouse.items(corpus)
    whole = timed(lambda: warehouse.sql(COUNT_ALL, [corpus]))
    for name, row in (("median", items[len(items) // 2]), ("largest", items[0])):
        yield speedup(
            f"Word statistics of the {name} hotel ({row['reviews']:,} reviews)",
            timed(lambda row=row: warehouse.sql(SCORE_ONE, [corpus, row["item"]]), 3),
            "counting all reviews",
            whole,
            10,
        )

    (size,) = warehouse.sql("select sentences from corpora where corpus = %s", [corpus])
    for name, rows in questions(warehouse, corpus):
        seconds, read = measure(warehouse, rows.sql)
        share = read / size["sentences"]
        yield Figure(name, duration(seconds), "", f"reads {share:.1%} of the sentences", "under 100%", share < 1)


def questions(warehouse, corpus):
    """With the samples that the explorer uses."""
    hotel = Slice(item="149399")
    quarter = Slice(item="149399", period="2006-Q3")
    year = Slice(period="2008")
    searched = Slice()
    yield "What got worse at a hotel", warehouse.compare_aspects(corpus, quarter, "previous")
    yield "What sets it apart", warehouse.compare(corpus, hotel)
    yield "The sentences that show it", warehouse.quotes(corpus, "food", quarter, opinion="criticism")
    yield "Its aspects against all other hotels", warehouse.compare_aspects(corpus, hotel)
    yield "Top words", warehouse.words(corpus)
    yield "Aspects", warehouse.aspects(corpus)
    yield "Adjectives that flip", warehouse.flips(corpus)
    yield "Phrases, sampled", warehouse.phrases(corpus)
    yield "2008 against 2007, sampled", warehouse.compare(corpus, year, "previous")
    yield 'Trend of "dirty"', warehouse.trend(corpus, "dirty", searched)
    yield 'Trend of "the", sampled', warehouse.trend(corpus, "the", searched)
    yield 'Quotes of "room"', warehouse.quotes(corpus, "room", searched)


def measure(warehouse, query):
    """A query's seconds, and the sentences that it reads by PostgreSQL's own count."""
    with warehouse.database.snapshot() as connection:
        # The count would miss what other processes read.
        connection.execute("set local max_parallel_workers_per_gather = 0")
        (before,) = connection.execute(SENTENCES_READ).fetchone()
        seconds = timed(lambda: connection.execute(query.encode()))
        (after,) = connection.execute(SENTENCES_READ).fetchone()
    return seconds, after - before
