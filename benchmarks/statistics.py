"""Word statistics on all hotel reviews. We read counts that ingest stored, and the peers count again."""

from benchmarks.duck import tokens_in_duckdb, word_counts
from benchmarks.harness import Figure, duration, speedup, timed

# The peer's vectors are computed beforehand, as our tokens are.
_VECTORS = """
    create temporary table vectors as
    select label, to_tsvector('english', text) as vector from reviews
    where corpus = 'hotels' and label in ('positive', 'negative')
"""
_TS_STAT = """
    select word, p.nentry as positive, n.nentry as negative
    from ts_stat('select vector from vectors where label = ''positive''') as p
    full join ts_stat('select vector from vectors where label = ''negative''') as n using (word)
"""
_RANKED = "select lemma from word_stats where corpus = 'hotels' and is_content_word(pos) order by log_odds_z"
_ON_TOKENS = {
    "`tokens` of one lemma, with their hotels": """
        select item, count(*) from tokens join reviews using (corpus, review_id)
        where corpus = 'hotels' and lemma = 'dirty' group by 1
    """,
    "`tokens` of a hotel with 1,310 reviews, joined with `lexicon`": """
        select review_id, avg(polarity)
        from tokens join lexicon using (corpus, lemma, pos) join reviews using (corpus, review_id)
        where corpus = 'hotels' and item = '149399' group by 1
    """,
    "All `tokens`, by word class": "select pos, count(*) from tokens where corpus = 'hotels' group by 1",
}


def run(bench):
    bench.corpus("hotels")
    sql = bench.warehouse.sql
    sql(_VECTORS)
    races = [
        (
            "One word's row",
            "select * from word_stats where corpus = 'hotels' and lemma = 'clean'",
            "where word = 'clean'",
            word_counts("word_id in (select word_id from words where lemma = 'clean')"),
            100,
        ),
        (
            "The top 50 words",
            f"{_RANKED} desc limit 50",
            "order by p.nentry - n.nentry desc nulls last limit 50",
            f"select lemma, pos from ({word_counts()}) group by all order by sum(sign * tokens) desc limit 50",
            10,
        ),
    ]
    duck = tokens_in_duckdb(bench.warehouse, "hotels")
    for what, query, ending, in_duckdb, target in races:
        ours = timed(lambda query=query: sql(query), repeat=9)
        what += ", from stored counts"
        peer = timed(lambda in_duckdb=in_duckdb: duck.execute(in_duckdb).fetchall(), repeat=3)
        yield speedup(what, ours, "DuckDB, recounting token ids", peer, 2)
        peer = timed(lambda ending=ending: sql(f"{_TS_STAT} {ending}"))
        yield speedup(what, ours, "`ts_stat`, recounting vectors", peer, target)
    sql("drop table vectors")

    bench.warehouse.lexicon.recompute("hotels")
    for what, query in _ON_TOKENS.items():
        yield Figure(what, duration(timed(lambda query=query: sql(query))))

    ends = [
        ("top 20", "desc limit 20", {"great", "friendly", "excellent"}),
        ("bottom 50", "limit 50", {"dirty", "rude"}),
    ]
    for name, ending, wanted in ends:
        words = [row["lemma"] for row in sql(f"{_RANKED} {ending}")]
        yield Figure(
            f"The {name} content words",
            ", ".join(words),
            target=", ".join(sorted(wanted)),
            met=wanted <= set(words),
        )
