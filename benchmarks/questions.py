"""Exact answers about all hotel reviews, beside DuckDB counting the same from a table of integer token ids.

Both sides start from stored analysis: ours from each review's distinct words, DuckDB from tokens in memory. Each
race sums every count of its answer, and fails if the two sides differ.
"""

from contextlib import contextmanager

from benchmarks.duck import COUNTS, tokens_in_duckdb, word_counts
from benchmarks.harness import Figure, duration, speedup, timed

LONGEST_SECONDS = 1.5
REPEAT = 3

_OUR_WORDS = """
    select
        sum(tf_positive + tf_negative) as tokens, sum(df) as documents,
        sum(sentences_positive + sentences_negative) as sentences, sum(negated_positive + negated_negative) as negated,
        max(lemma collate "C"), sum(log_odds_z + pmi_positive + pmi_negative + delta_tfidf) as scores
    from slice_word_stats(%s, slice({}))
"""
_SUMS = (
    "select sum(tokens) as tokens, sum(documents) as documents, sum(sentences) as sentences, sum(negated) as negated"
)
_DUCK_MONTHS = f"""
    select item, date_trunc('month', day), sign, word_id, {COUNTS}
    from tokens join reviews using (review_id) group by all
"""


def run(bench):
    warehouse, corpus = bench.warehouse, bench.corpus("hotels")
    duck = tokens_in_duckdb(warehouse, corpus)
    (middle,) = duck.execute("select quantile_disc(day, 0.5) from reviews").fetchone()
    largest = warehouse.items(corpus, count=1)[0]

    def race(what, ours, theirs, target, repeat=REPEAT):
        answers = []
        seconds = timed(lambda: answers.append(tuple(warehouse.sql(ours, [corpus])[0].values())), repeat)
        peer = timed(lambda: answers.append(duck.execute(theirs).fetchone()), repeat)
        assert answers[0][: len(answers[-1])] == answers[-1], (what, answers)
        return speedup(what, seconds, "DuckDB", peer, target), peer

    def race_words(what, ours, theirs, target):
        peer = f"{_SUMS}, max(lemma) from ({word_counts(theirs)})"
        return race(f"Word statistics of {what}", _OUR_WORDS.format(ours), peer, target)

    figure, half = race_words("half the corpus, by date", f"since => '{middle}'", f"day >= '{middle}'", 2)
    yield figure
    item = f"'{largest['item']}'"
    yield race_words(f"the largest hotel ({largest['reviews']:,} reviews)", f"item => {item}", f"item = {item}", 1)[0]
    yield race(
        "`monthly_word_counts`, whole",
        f"""{_SUMS}, max(lemma collate "C"), count(*) from monthly_word_counts where corpus = %s""",
        f"{_SUMS}, max(lemma), count(*) from ({_DUCK_MONTHS}) join words using (word_id)",
        1,
        repeat=1,
    )[0]
    one_lemma = "select * from monthly_lemma_counts where corpus = %s and lemma = 'dirty'"
    yield Figure("`monthly_lemma_counts` of one lemma", duration(timed(lambda: warehouse.sql(one_lemma, [corpus]), 3)))
    for name in ("aspects", "compare_aspects"):
        seconds = timed(lambda name=name: warehouse.ask(name, corpus, since=middle), REPEAT)
        yield speedup(f"`{name}` of half the corpus", seconds, "DuckDB's word count of it", half, 2)

    yield from explorers_questions(warehouse, corpus, middle, largest["item"])
    with a_field(warehouse, corpus, duck):
        yield race_words("half the corpus, by a field", """metadata => '{"channel": "app"}'""", "channel = 'app'", 1)[0]


def explorers_questions(warehouse, corpus, middle, item):
    """The slowest of each, over the whole corpus, a hotel, and half the corpus, which is the hardest slice."""
    slices = {"all": {}, "a hotel": {"item": item}, "half": {"since": middle}}
    questions = [
        *((name, {}) for name in ("summary", "items", "trend", "words", "word_map", "aspects", "phrases")),
        *((name, {}) for name in ("compare", "compare_aspects")),
        *((name, {"word": "room"}) for name in ("word_scores", "word_pairs", "trend")),
        ("trend", {"word": "room", "opinion": "criticism"}),
        ("quotes", {"about": "room", "opinion": "criticism"}),
        ("search", {"query": '"front desk"'}),
        ("collocates", {"query": "breakfast"}),
    ]
    for name, given in questions:
        seconds, where = max(
            (timed(lambda part=part: warehouse.ask(name, corpus, **given, **part)), where)  # noqa: B023
            for where, part in slices.items()
            if part or not name.startswith("compare")
        )
        what = " ".join([f"`{name}`", *given.values()])
        yield Figure(what, duration(seconds), "", f"for {where}", f"{LONGEST_SECONDS} s", seconds <= LONGEST_SECONDS)


@contextmanager
def a_field(warehouse, corpus, duck):
    """The hotel reviews have no field, so for a while every other one is said to come from an app."""

    def update(metadata):
        warehouse.sql(
            f"update sentidb_store.reviews set metadata = {metadata} where corpus_id = sentidb_store.corpus_id_of(%s)",
            [corpus],
        )
        warehouse.sql("vacuum (full, analyze) sentidb_store.reviews")

    channel = "case mod(review_id, 2) when 0 then 'app' else 'web' end"
    duck.execute(f"alter table reviews add if not exists channel text; update reviews set channel = {channel}")
    update(f"metadata || jsonb_build_object('channel', {channel})")
    try:
        yield
    finally:
        update("metadata - 'channel'")
