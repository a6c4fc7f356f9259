"""Opinions with the extra `encoder`, beside those of the rules alone."""

import gzip
import json

from benchmarks import opinions
from benchmarks.agreement import Found, agreement, mean_agreement
from benchmarks.harness import Figure
from benchmarks.judging import PART

TARGETS = {"complaints": 0.72, "praise": 0.82, "precision": 0.85, "targets": 0.60}
OPINIONS = "select external_id, target, polarity from opinions join reviews using (corpus, review_id) where corpus = %s"


def run(bench):
    for language in ("en", "de"):
        both = [agreements(bench, language, subject) for subject in opinions.SUBJECTS]
        rules, ours = map(mean_agreement, zip(*both, strict=True))
        for measure, target in TARGETS.items():
            share, peer = getattr(ours, measure), f"the rules alone: {getattr(rules, measure):.1%}"
            what = f"Opinions with the encoder, {language}: {measure}"
            yield Figure(what, f"{share:.1%}", peer, target=f"{target:.0%}", met=share >= target)


def agreements(bench, language, subject):
    """By the rules alone, and with the encoder. Each file is a corpus of its own, without labels."""
    warehouse, corpus = bench.warehouse, f"encoder-{language}-{subject}"
    with gzip.open(bench.data / "opinions" / f"{language}-{subject}-{PART}.jsonl.gz", "rt", encoding="utf-8") as lines:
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
