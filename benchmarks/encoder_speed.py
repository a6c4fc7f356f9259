"""Classifying with `encoder`. Ours is the whole command, with evidence. The pipeline's time leaves out its start."""

import json

from benchmarks.encoder import by_pipeline
from benchmarks.harness import speedup, timed

SAMPLE = 100


def run(bench):
    corpus, (path,), results = bench.corpus("hotels-train"), bench.paths("hotels-test"), []
    bench.warehouse.train(corpus, "encoder", predict=False)
    command = "classify", corpus, "--method", "encoder", "--file", path, "--json"
    seconds = timed(lambda: results.extend(json.loads(bench.command(*command))))
    theirs = by_pipeline(bench, "hotels-test", SAMPLE)[2] * len(results) / SAMPLE
    peer = f"the pipeline, scaled up from {SAMPLE} reviews"
    yield speedup("`classify --method encoder --file` on hotels/test", seconds, peer, theirs, 10)
