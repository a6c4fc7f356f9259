"""What the sections `encoder_*` share: the stock pipeline of the same model, and accuracy beside it."""

import random

import numpy as np

from benchmarks.classifiers import against_target
from benchmarks.harness import timed
from benchmarks.peers import classes, text_of
from sentidb.encoders import STARS_MODEL

# The pipeline reads every text whole, in 32 bits, so it gets a seeded sample of each test file.
SAMPLE = 200


def by_pipeline(bench, corpus, size=SAMPLE):
    """The sample, each of its texts' probabilities of one to five stars, and the seconds that they took."""
    import transformers

    pipeline = transformers.pipeline("text-classification", STARS_MODEL, top_k=None, truncation=True)
    sample, rows = random.Random(0).sample(list(bench.records(corpus)), size), []
    seconds = timed(lambda: rows.extend(pipeline(list(map(text_of, sample)))))
    stars = [[each["score"] for each in sorted(row, key=lambda each: each["label"])] for row in rows]
    return sample, np.array(stars), seconds


def accuracies(bench, name, targets):
    train, test = bench.corpus(f"{name}-train"), bench.corpus(f"{name}-test")
    sample, stars, _ = by_pipeline(bench, test)
    for task, target in targets.items():
        truth = classes(sample, task)
        guesses = stars.argmax(axis=1) + 1 if task == "stars" else np.sign(stars[:, 3:].sum(1) - stars[:, :2].sum(1))
        theirs = (guesses == truth)[truth != 0]
        result = bench.warehouse.evaluate(train, "encoder", task, test=test)
        peer = f"the pipeline on a sample of {len(theirs)}: {theirs.mean():.1%}"
        yield against_target(f"`encoder`, {name}, {task}", result, peer, target)
