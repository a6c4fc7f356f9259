"""The extra `encoder`, beside the stock pipeline of the same model. It takes about half an hour on two cores."""

import gzip
import json
import random

import numpy as np

from benchmarks import opinions
from benchmarks.agreement import Found, agreement, mean_agreement
from benchmarks.classifiers import against_target
from benchmarks.harness import Figure, speedup, timed
from benchmarks.peers import classes, text_of
from sentidb.encoders import STARS_MODEL

# The pipeline reads every text whole, in 32 bits, so it gets a seeded sample of each test file.
SAMPLE = 300
TARGETS = (("books", "binary", 94), ("dvd", "binary", 92.5), ("hotels", "binary", 97.1), ("hotels", "stars", 68))
OPINION_TARGETS = {"complaints": 0.72, "praise": 0.82, "precision": 0.85, "targets": 0.60}
OPINIONS = "select external_id, target, polarity from opinions join reviews using (corpus, review_id) where corpus = %s"


def run(bench):
    import transformers

    pipeline = transformers.pipeline("text-classification", STARS_MODEL, top_k=None, truncation=True)
    stock = {name: read_sample(bench, pipeline, f"{name}-test") for name in ("books", "dvd", "hotels")}
    for name, task, target in TARGETS:
        yield accuracy(bench, name, task, target, stock[name])
    yield speed(bench, stock["hotels"])
    yield from opinion_figures(bench)


def read_sample(bench, pipeline, corpus):
    """The sample, each of its texts' probabilities of one to five stars, and the seconds that they took."""
    sample, rows = random.Random(0).sample(list(bench.records(corpus)), SAMPLE), []
    seconds = timed(lambda: rows.extend(pipeline(list(map(text_of, sample)))))
    stars = [[each["score"] for each in sorted(row, key=lambda each: each["label"])] for row in rows]
    return sample, np.array(stars), seconds


def accuracy(bench, name, task, target, stock):
    sample, stars, _ = stock
    truth = classes(sample, task)
    guesses = stars.argmax(axis=1) + 1 if task == "stars" else np.sign(stars[:, 3:].sum(1) - stars[:, :2].sum(1))
    theirs = (guesses == truth)[truth != 0]
    result = bench.warehouse.evaluate(bench.corpus(f"{name}-train"), "encoder", task, test=bench.corpus(f"{name}-test"))
    peer = f"the pipeline on a sample of {len(theirs)}: {theirs.mean():.1%}"
    return against_target(f"`encoder`, {name}, {task}", result, peer, target)


def speed(bench, stock):
    """Ours is the whole command, with evidence. The pipeline's time leaves out its start."""
    corpus, (path,), results = bench.corpus("hotels-train"), bench.paths("hotels-test"), []
    bench.warehouse.train(corpus, "encoder", predict=False)
    command = "classify", corpus, "--method", "encoder", "--file", path, "--json"
    seconds = timed(lambda: results.extend(json.loads(bench.command(*command))))
    peer = f"the pipeline, scaled up from {SAMPLE} reviews", stock[2] * len(results) / SAMPLE
    return speedup("`classify --method encoder --file` on hotels/test", seconds, *peer, 10)


def opinion_figures(bench):
    for language in ("en", "de"):
        both = [agreements(bench, language, subject) for subject in opinions.SUBJECTS]
        rules, ours = map(mean_agreement, zip(*both, strict=True))
        for measure, target in OPINION_TARGETS.items():
            share, peer = getattr(ours, measure), f"the rules alone: {getattr(rules, measure):.1%}"
            what = f"Opinions with the encoder, {language}: {measure}"
            yield Figure(what, f"{share:.1%}", peer, target=f"{target:.0%}", met=share >= target)


def agreements(bench, language, subject):
    """By the rules alone, and with the encoder. Each file is a corpus of its own, without labels."""
    warehouse, corpus = bench.warehouse, f"encoder-{language}-{subject}"
    with gzip.open(bench.data / "opinions" / f"{language}-{subject}-test.jsonl.gz", "rt", encoding="utf-8") as lines:
        records = list(map(json.loads, lines))
    rows = [{"id": number, "text": record["text"]} for number, record in enumerate(records)]
    warehouse.ingest(rows, corpus=corpus, language=language, id="id")

    def measured():
        found = [[] for _ in records]
        for row in warehouse.sql(OPINIONS, [corpus]):
            found[int(row["external_id"])].append(Found(row["target"], row["polarity"]))
        return agreement([record["opinions"] for record in records], found)

    by_rules = measured()
    warehouse.reanalyse(corpus, opinions="encoder")
    with_encoder = measured()
    warehouse.delete(corpus, everything=True)
    return by_rules, with_encoder
