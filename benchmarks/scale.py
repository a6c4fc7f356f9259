"""A million reviews against 100,000.

Each is four sentences drawn from hotel reviews of one rating, and a sentence with a coined word. Those follow a
Zipf law with no largest rank, so the vocabulary keeps growing.
"""

import random
import re
from collections import defaultdict
from datetime import date, timedelta

from benchmarks.harness import Figure, duration, timed
from benchmarks.loading import measure_ingest, megabytes, new_warehouse

SIZES = (100_000, 1_000_000)
LIMIT = 1.3
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def run(bench):
    small, large = (_measure(bench, size) for size in SIZES)
    for (what, (first, show)), (second, _) in zip(small.items(), large.values(), strict=True):
        ratio = second / first
        bounded = what != "Words in the vocabulary"
        yield Figure(
            what,
            f"{show(second)} at a million",
            f"{show(first)} at 100,000",
            f"{ratio:.2f}×",
            f"{LIMIT}×" if bounded else "",
            ratio <= LIMIT if bounded else None,
        )


def _measure(bench, size):
    path = bench.write("generated", _reviews(bench, size))
    with new_warehouse(bench) as warehouse:
        load = measure_ingest(bench, warehouse, [path], "c")
        assert load.reviews == size
        steps = {
            "Top words": lambda: warehouse.words("c"),
            "Recomputing the lexicon": lambda: warehouse.lexicon.recompute("c"),
            "Training and scoring": lambda: warehouse.train("c"),
            "The first search": lambda: warehouse.search("c", '"front desk" AND rude'),
        }
        seconds = {"Ingest": load.seconds} | {name: timed(step) for name, step in steps.items()}
        seconds["Searching again (median of 5)"] = timed(steps["The first search"], repeat=5)
        words = warehouse.sql("select count(*) from sentidb_store.words")[0]["count"]
    return {f"{name}, per 100,000 reviews": (value * SIZES[0] / size, duration) for name, value in seconds.items()} | {
        "Bytes a token": (load.stored_bytes / load.tokens, "{:.1f}".format),
        "Ingest's peak memory": (load.peak_bytes, megabytes),
        "Words in the vocabulary": (words, "{:,}".format),
    }


def _reviews(bench, size):
    rng = random.Random(size)
    sentences, ratings = defaultdict(list), []
    for record in bench.records("hotels"):
        ratings.append(record["rating"])
        sentences[record["rating"]] += [s for s in re.split(r"(?<=[.!?])\s+", record["text"]) if 20 < len(s) < 120]
    for number in range(size):
        rating = rng.choice(ratings)
        yield {
            "item": f"hotel {number // 100}",
            "date": str(date(2015, 1, 1) + timedelta(rng.randrange(3650))),
            "rating": rating,
            "text": " ".join([*rng.sample(sentences[rating], 4), f"We tried the {_coined(rng)}."]),
        }


def _coined(rng):
    rank, word = int(rng.paretovariate(0.1)), "za"
    while rank and len(word) < 16:
        rank, syllable = divmod(rank, len(SYLLABLES))
        word += SYLLABLES[syllable]
    return word
