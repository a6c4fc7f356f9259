"""Accuracy and speed of the classifiers, beside the usual tools and the papers."""

import os
import sys
from statistics import mean
from subprocess import DEVNULL
from subprocess import run as run_program

from benchmarks import peers, sentence_features
from benchmarks.harness import Figure, duration, speedup, timed
from sentidb.models.inputs.examples import MOST_TOKENS

SENTENCE_SETS = ("de-hotel", "de-laptop", "de-phone", "de-restaurant")
SENTENCES_LEFT_OUT = 24_000
NGRAM_TARGETS = {
    "hotels": {"binary": 96.7, "three": 82.0, "stars": 64.5},
    "books": {"binary": 90.5},
    "dvd": {"binary": 87.5},
}
GEZICI_TARGETS = (("binary", 90, 86.8), ("three", 70, 63.5), ("stars", 50, 43.8))
SAAD_VARIANTS = (
    ("dictionary", {"base": "sentiws"}, 70.6, None),
    ("pmi", {}, 73.7, None),
    ("rmi", {}, 75.3, None),
    ("rmi", {"words": "all", "negation": "swap"}, 75.3, None),
    ("rmi", {"words": "all"}, 75.3, 83),
)

# Peers are programs too, so that both sides pay for starting and for reading their input.
READ = "import gzip, json, sys\nreviews = [json.loads(line) for line in gzip.open(sys.argv[1], 'rt')]\n"
TFIDF = f"""{READ}
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC
polar = [review for review in reviews if review["rating"] != 3]
matrix = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(r["text"] for r in polar)
LinearSVC().fit(matrix, [review["rating"] > 3 for review in polar])
"""
VADER = f"""{READ}
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
vader = SentimentIntensityAnalyzer()
print(json.dumps([vader.polarity_scores(review["text"]) for review in reviews]))
"""


def run(bench):
    folder = bench.data / "lexicons"
    bench.warehouse.lexicon.import_(folder / "SentiWordNet_3.0.0.txt.gz", "sentiwordnet")
    bench.warehouse.lexicon.import_(sorted(folder.glob("SentiWS*")), "sentiws")
    yield from ngram(bench)
    yield from saad(bench)
    yield from gezici(bench)
    yield from speed(bench)
    yield leave_one_out(bench)
    yield training_memory(bench)
    yield from sentence_features.run(bench)


def accuracy(result):
    low, high = result["interval"]
    return f"{result['accuracy']:.2%} ({low:.1%} to {high:.1%})"


def against_target(what, result, peer, target):
    more = f"macro F1 {result['macro_f1']:.3f}" + (f", MAE {result['mae']:.3f}" if result["mae"] else "")
    return Figure(what, accuracy(result), peer, more, f"{target}%", result["accuracy"] >= target / 100)


def ngram(bench):
    for name, targets in NGRAM_TARGETS.items():
        train, test = bench.corpus(f"{name}-train"), bench.corpus(f"{name}-test")
        theirs = peers.accuracies(list(bench.records(train)), list(bench.records(test)), targets)
        for task, target in targets.items():
            result = bench.warehouse.evaluate(train, task=task, test=test)
            peer = "; ".join(f"{peer}: {share:.1%}" for peer, share in theirs[task].items())
            yield against_target(f"`ngram`, {name}, {task}", result, peer, target)


def gezici(bench):
    train, test = bench.corpus("hotels-train"), bench.corpus("hotels-test")
    for task, target, paper in GEZICI_TARGETS:
        result = bench.warehouse.evaluate(train, "sentence-features", task, test=test, base="sentiwordnet")
        peer = f"the paper, on its split: {paper}%"
        yield against_target(f"`sentence-features`, hotels, {task}", result, peer, target)


def saad(bench):
    for method, options, paper, target in SAAD_VARIANTS:
        results = [
            bench.warehouse.evaluate(bench.corpus(name), method, leave_one_out=True, balanced=True, **options)
            for name in SENTENCE_SETS
        ]
        average = mean(result["accuracy"] for result in results)
        flags = "".join(f" --{name} {value}" for name, value in options.items())
        yield Figure(
            f"`{method}{flags}`, German sentences, balanced, leave-one-out",
            "; ".join(f"{name} {accuracy(result)}" for name, result in zip(SENTENCE_SETS, results, strict=True)),
            f"the paper, on its corpus: {paper}%",
            f"mean {average:.1%}",
            f"{target}%" if target else "",
            average >= target / 100 if target else None,
        )


def peer_seconds(program, path):
    return timed(lambda: run_program([sys.executable, "-c", program, path], check=True, capture_output=True))


def speed(bench):
    corpus = bench.corpus("hotels-train")
    (train,), (test,) = bench.paths(corpus), bench.paths("hotels-test")
    peer = "TfidfVectorizer with LinearSVC", peer_seconds(TFIDF, train)
    training = timed(lambda: bench.command("train", corpus), 3)
    yield speedup("`train` on hotels/train, which also calibrates and stores its predictions", training, *peer, 2)
    yield speedup("`train --no-predict`", timed(lambda: bench.command("train", corpus, "--no-predict")), *peer)
    classifying = timed(lambda: bench.command("classify", corpus, "--file", test, "--json"), 3)
    yield speedup("`classify --file` on hotels/test, with evidence", classifying, "VADER", peer_seconds(VADER, test), 3)


def training_memory(bench):
    """All hotel reviews come close to the cap, and stars take the most memory."""
    corpus = bench.corpus("hotels")
    (size,) = bench.warehouse.sql("select tokens from corpora where corpus = %s", [corpus])
    process = bench.start("train", corpus, "--task", "stars", "--no-predict", stdout=DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    what = f"Peak memory of `train --task stars` on {min(size['tokens'], MOST_TOKENS):,} tokens"
    return Figure(what, f"{gigabytes:.2f} GB", target="3 GB", met=gigabytes <= 3)


def leave_one_out(bench):
    warehouse, corpus = bench.warehouse, "hotel-sentences"
    sentences = warehouse.sql(
        "select text, label from sentences where corpus = %s and label <> 'neutral'"
        " order by review_id, sentence_no limit %s",
        [bench.corpus("hotels-test"), SENTENCES_LEFT_OUT],
    )
    warehouse.ingest(sentences, corpus=corpus, language="en", index=False)
    rows = warehouse.sql("select review_id, label from reviews where corpus = %s", [corpus])
    ids, labels = ([row[column] for row in rows] for column in rows.columns)
    estimator = warehouse.estimator(corpus, "rmi")
    one_pass = timed(lambda: estimator.fit(ids, labels).predict(ids), 3)
    left_out = timed(lambda: warehouse.evaluate(corpus, "rmi", leave_one_out=True), 3)
    warehouse.delete(corpus, everything=True)
    return Figure(
        f"`rmi` by leave-one-out over {len(rows):,} sentences",
        duration(left_out),
        f"training once and classifying each: {duration(one_pass)}",
        f"{left_out / one_pass:.2f}× the time",
        "at most 3×",
        left_out <= 3 * one_pass,
    )
