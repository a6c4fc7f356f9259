"""Opinions in a rated corpus with its lexicon: against labelled sentences, and against guests' ratings of each side."""

import gzip
import json
import os
import time
from collections import Counter, defaultdict
from itertools import islice
from unittest.mock import patch

from benchmarks.agreement import Found, agreement
from benchmarks.harness import Figure, duration, timed
from benchmarks.loading import new_warehouse
from sentidb import workers
from sentidb.ingest.analysis import sentences as storing

CORPUS = "hotels-judged"
# SENTIDB_OPINIONS=tune measures on the files that may be worked on.
PART = os.environ.get("SENTIDB_OPINIONS", "test")
# A review speaks of a side if it has one of these lemmas. Its opinions on the side have one as aspect or expression.
SIDES = {
    "rooms": "room suite bedroom bed bathroom",
    "service": "service staff reception receptionist desk employee personnel concierge manager",
    "location": "location area neighborhood neighbourhood located locate situate",
    "cleanliness": "clean cleanliness dirty filthy spotless dust dusty stain stained mold mould moldy dirt immaculate",
}


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def run(bench):
    yield share_of_ingest(bench)
    warehouse, labelled = bench.warehouse, read(bench.data / "opinions" / f"en-hotel-{PART}.jsonl.gz")
    sentences = [{"id": f"s{number}", "item": PART, "text": row["text"]} for number, row in enumerate(labelled)]
    if warehouse.sql("select from corpora where corpus = %s", [CORPUS]):
        warehouse.delete(CORPUS, everything=True)
    warehouse.ingest(bench.paths("hotels-train"), corpus=CORPUS, index=False)
    warehouse.ingest(sentences, corpus=CORPUS, language="en", index=False)
    alone = on_sentences(warehouse, labelled)
    warehouse.lexicon.recompute(CORPUS)
    taught = on_sentences(warehouse, labelled)
    for name, target in (("complaints", 0.65), ("precision", 0.82), ("praise", None)):
        ours, before = getattr(taught, name), getattr(alone, name)
        yield Figure(
            f"English hotel sentences among the rated reviews: {name}",
            f"{ours:.1%}",
            f"without the lexicon: {before:.1%}",
            target=f"{target:.0%}" if target else "",
            met=ours >= target if target else None,
        )
    # The expressions were checked against reviews of the training hotels, so only the others count.
    warehouse.ingest(bench.paths("hotels-test"), corpus=CORPUS, index=False)
    unseen = {record["id"] for record in bench.records("hotels-test")}
    counts = on_subratings(
        warehouse, [row for row in read(bench.data / "hotels-subratings.jsonl.gz") if row["id"] in unseen]
    )
    for rated, what, target in (("low", "1 or 2", 0.65), ("high", "5", 0.10)):
        shares = {side: counts[side, rated, True] / counts[side, rated] for side in SIDES}
        ours = sum(counts[side, rated, True] for side in SIDES) / sum(counts[side, rated] for side in SIDES)
        yield Figure(
            f"Net criticism of a side, in reviews that rate it {what} and speak of it",
            f"{ours:.1%}",
            result=", ".join(f"{side} {share:.0%}" for side, share in shares.items()),
            target=f"{'at least' if rated == 'low' else 'at most'} {target:.0%}",
            met=ours >= target if rated == "low" else ours <= target,
        )


def share_of_ingest(bench, reviews=20_000):
    """In one process, so that the steps can be timed apart."""
    path, spent = bench.write("share", islice(bench.records("hotels-train"), reviews)), []

    def counting(step, counts=lambda *arguments: True):
        def counted(*arguments):
            began = time.perf_counter()
            result = step(*arguments)
            spent.append((time.perf_counter() - began) * counts(*arguments))
            return result

        return counted

    with (
        new_warehouse(bench) as warehouse,
        patch.object(workers, "core_count", lambda: 1),
        patch.object(storing, "opinion_rows", counting(storing.opinion_rows)),
        patch.object(
            storing, "copy_in", counting(storing.copy_in, lambda _, copy, rows: copy == storing.COPY_OPINIONS)
        ),
    ):
        warehouse.sql("select")
        rest = timed(lambda: warehouse.ingest(path, corpus="share")) - sum(spent)
    share = sum(spent) / rest
    what = f"Finding and storing the opinions of {reviews:,} reviews"
    return Figure(
        what, duration(sum(spent)), f"the rest of ingest: {duration(rest)}", f"{share:.0%}", "15%", share <= 0.15
    )


def on_sentences(warehouse, labelled):
    found = defaultdict(list)
    query = """
        select external_id, target, polarity from opinions join reviews using (corpus, review_id)
        where corpus = %s and item = %s
    """
    for row in warehouse.sql(query, [CORPUS, PART]):
        found[row["external_id"]].append(Found(row["target"], row["polarity"]))
    return agreement([row["opinions"] for row in labelled], [found[f"s{number}"] for number in range(len(labelled))])


def on_subratings(warehouse, ratings):
    by_id, counts = {row["id"]: row for row in ratings}, Counter()
    query = """
        with said as materialized (
            select review_id, sum(polarity) as net from opinions
            where corpus = %(corpus)s
                and (split_part(aspect, ' ', -1) = any(%(words)s) or split_part(expression, ' ', -1) = any(%(words)s))
            group by review_id
        )
        select external_id, coalesce(net, 0) < 0 as criticises
        from reviews left join said using (review_id)
        where review_id in (select review_id from tokens where corpus = %(corpus)s and lemma = any(%(words)s))
    """
    for side, words in SIDES.items():
        for row in warehouse.sql(query, {"corpus": CORPUS, "words": words.split()}):
            if rated := {1: "low", 2: "low", 5: "high"}.get(by_id.get(row["external_id"], {}).get(side)):
                counts.update([(side, rated), (side, rated, row["criticises"])])
    return counts
