"""Lexicons: the paper's tables, what adaptation gains, and how fast a recomputation is."""

from itertools import cycle

from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.duck import tokens_in_duckdb, word_counts
from benchmarks.harness import Figure, speedup, timed

# Gezici et al., Table 1: negative, objective, positive.
TABLE_1 = {
    ("sufficient", "ADJ"): (0.75, 0.125, 0.125),
    ("comfy", "ADJ"): (0.75, 0.25, 0),
    ("moldy", "ADJ"): (0.375, 0.625, 0),
    ("joke", "NOUN"): (0.19, 0.28, 0.53),
    ("fireplace", "NOUN"): (0, 1, 0),
    ("fail", "VERB"): (0.28, 0.72, 0),
}
# Their Table 3, with how many must be found. "worst" has the lemma "bad".
TABLE_3 = {
    1: ("great excellent wonderful perfect fantastic comfortable helpful friendly location lovely", 9),
    -1: ("room desk never bad manager bad night even terrible rude", 6),
}
# A review with no polarity at all counts as wrong.
ACCURACY = """
    with entries as materialized (
        select language, lemma, pos, {column} as polarity from sentidb.lexicon
        where corpus = %(train)s and {column} <> 0
    ),
    used as materialized (select review_id, lemma, pos from sentidb.tokens where corpus = %(test)s),
    averages as (
        select review_id, avg(polarity) as polarity
        from used join sentidb.reviews using (review_id) join entries using (language, lemma, pos)
        group by review_id
    )
    select 100 * avg(coalesce(sign(polarity) = case label when 'positive' then 1 else -1 end, false)::integer)
    from sentidb.reviews left join averages using (review_id)
    where corpus = %(test)s and label in ('positive', 'negative')
"""


def run(bench):
    lexicon = bench.warehouse.lexicon
    folder = bench.data / "lexicons"
    lexicon.import_(folder / "SentiWordNet_3.0.0.txt.gz", "sentiwordnet")
    lexicon.import_(sorted(folder.glob("SentiWS*")), "sentiws")
    yield table_1(bench)
    yield from adaptation(bench, "hotels", "sentiwordnet", target=10)
    yield from table_3(bench)
    for kind in ("books", "dvd"):
        yield from adaptation(bench, kind, "sentiws")
    yield from recomputation(bench)


def table_1(bench):
    query = """
        select negative, objective, positive from base_lexicon_entries
        where base = 'sentiwordnet' and lemma = %s and pos = %s
    """
    equal = sum(
        all(abs(ours - printed) <= 0.005 for ours, printed in zip(row.values(), triple, strict=True))
        for word, triple in TABLE_1.items()
        for row in bench.warehouse.sql(query, word)
    )
    return Figure("Rows of Gezici's Table 1", f"{equal} of 6", result=str(equal), target="6", met=equal == 6)


def table_3(bench):
    seeds = bench.warehouse.lexicon.show("hotels-train", seeds=True, language="en")
    for sign, (words, target) in TABLE_3.items():
        ours = {row["lemma"] for row in seeds if row["seed"] == sign}
        found = sum(word in ours for word in words.split())
        what = f"{'Positive' if sign > 0 else 'Negative'} seed words of Gezici's Table 3"
        yield Figure(what, f"{found} of 10", result=str(found), target=str(target), met=found >= target)


def adaptation(bench, kind, base, target=None):
    corpora = {part: bench.corpus(f"{kind}-{part}") for part in ("train", "test")}

    def accuracy(column):
        return float(*bench.warehouse.sql(ACCURACY.format(column=column), corpora)[0].values())

    def figure(what, target=None):
        ours = accuracy("polarity")
        met = ours - plain >= target if target else None
        gain, wanted = f"{ours - plain:+.1f} points", f"+{target} points" if target else ""
        what = f"Sign of the average polarity, {kind}: {what}"
        return Figure(what, f"{ours:.1f}%", f"plain {base}: {plain:.1f}%", gain, wanted, met)

    bench.warehouse.lexicon.recompute(corpora["train"], base, learn=False)
    plain = accuracy("base_polarity")
    yield figure("the paper's shift alone")
    bench.warehouse.lexicon.recompute(corpora["train"], base, learn=True)
    yield figure("adapted", target)


def recomputation(bench):
    corpus = bench.corpus("hotels")
    # Another shift each time makes every run publish a version. The last is the default.
    shifts = cycle((0.5, 0.3, 0.4))
    ours = timed(lambda: bench.warehouse.lexicon.recompute(corpus, "sentiwordnet", shift=next(shifts)), repeat=3)
    texts = [record["text"] for record in bench.records(corpus)]
    peer = timed(lambda: CountVectorizer().fit_transform(texts))
    what = "Recompute and publish the lexicon of all hotel reviews, from stored counts"
    yield speedup(what, ours, "CountVectorizer, tokenizing and recounting", peer, 10)
    duck = tokens_in_duckdb(bench.warehouse, corpus)
    peer = timed(
        lambda: duck.execute(f"select sum(tokens), sum(documents) from ({word_counts()})").fetchall(), repeat=3
    )
    yield speedup(what, ours, "DuckDB, only recounting token ids", peer, 2)
