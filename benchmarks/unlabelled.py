"""Comments without ratings: the method `opinions`, and word statistics from its labels."""

import re

import numpy as np
from scipy.stats import spearmanr
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.classifiers import against_target
from benchmarks.harness import Figure
from benchmarks.peers import classes, text_of

ADJECTIVES = 1000
POLARITIES = """
    select rated.log_odds_z as rated, labelled.log_odds_z as labelled,
        rated.pmi_positive - rated.pmi_negative as rated_bits,
        labelled.pmi_positive - labelled.pmi_negative as labelled_bits
    from word_stats as rated join word_stats as labelled using (language, lemma, pos)
    where rated.corpus = %s and labelled.corpus = %s and language = 'en' and pos = 'ADJ'
    order by rated.sentences_positive + rated.sentences_negative desc, lemma limit %s
"""


def run(bench):
    vader = SentimentIntensityAnalyzer()
    german = "SentiWS", sentiws(bench)
    for corpus, target, (peer, score) in (
        ("hotels-test", 88, ("VADER", lambda text: vader.polarity_scores(text)["compound"])),
        ("books-test", 80, german),
    ):
        records = list(bench.records(corpus))
        polar = [(record, sign) for record, sign in zip(records, classes(records, "binary"), strict=True) if sign]
        theirs = np.mean([(score(text_of(record)) > 0) == (sign > 0) for record, sign in polar])
        result = bench.warehouse.evaluate(bench.corpus(corpus), "opinions", leave_one_out=True)
        yield against_target(f"`opinions`, untrained, {corpus}", result, f"{peer}: {theirs:.1%}", target)
    yield from word_polarity(bench, "hotels-train")


def sentiws(bench):
    """VADER knows no German. This sums SentiWS's weights."""
    weights = {}
    for file in bench.data.glob("lexicons/SentiWS*"):
        for line in file.read_text(encoding="utf-8").lower().splitlines():
            word, weight, *forms = line.split("\t")
            weights |= dict.fromkeys([word.partition("|")[0], *",".join(forms).split(",")], float(weight))
    return lambda text: sum(weights.get(word, 0) for word in re.findall(r"\w+", text.lower()))


def word_polarity(bench, corpus):
    warehouse, unrated = bench.warehouse, f"{corpus}-unrated"
    texts = [{"text": record["text"]} for record in bench.records(corpus)]
    warehouse.ingest(texts, corpus=unrated, index=False)
    warehouse.label(unrated)
    rows = warehouse.sql(POLARITIES, [bench.corpus(corpus), unrated, ADJECTIVES])
    warehouse.delete(unrated, everything=True)
    for score, suffix in (("`log_odds_z`", ""), ("PMI", "_bits")):
        correlation = spearmanr(*([row[side + suffix] for row in rows] for side in ("rated", "labelled"))).statistic
        what = f"`label` on {corpus} without its ratings: rank correlation of {len(rows):,} adjectives' {score}"
        yield Figure(what, f"{correlation:.3f}", "the same with the ratings", target="0.9", met=correlation >= 0.9)
