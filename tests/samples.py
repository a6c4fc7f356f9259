"""Generated reviews, and a view of a corpus that does not depend on ids."""

import json
import random

from hypothesis import strategies as st

NOUNS = ["room", "staff", "bed", "breakfast", "view", "price", "pool", "street"]
ADJECTIVES = ["great", "dirty", "small", "clean", "rude", "quiet", "cold", "low"]
FRAMES = [
    "The {n} was {a}.",
    "The {n} was not {a}.",
    "A {a} {n}, and a {a} {m}!",
    "We liked the {a} {n} :)",
    "No {m}.",
]
GERMAN = ["Das Zimmer war nicht sauber.", "Das Personal ist sehr freundlich und das Bett bequem."]


def sentence(rng):
    return rng.choice(FRAMES).format(a=rng.choice(ADJECTIVES), n=rng.choice(NOUNS), m=rng.choice(NOUNS))


def review(rng, number):
    german = rng.random() < 0.15
    return {
        "id": str(number),
        "item": rng.choice(["north", "south", "east"]),
        "date": f"2025-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
        "rating": rng.choice([1, 2, 3, 4, 5, 5, None]),
        "title": None if german else rng.choice([None, sentence(rng)]),
        "text": " ".join(GERMAN if german else [sentence(rng) for _ in range(rng.randint(3, 6))]),
    }


def reviews(count, seed=0):
    rng = random.Random(seed)
    return [review(rng, number) for number in range(count)]


corpora = st.builds(reviews, st.integers(1, 40), st.integers(0, 2**32))


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def contents(warehouse, corpus):
    """All that the public views say of a corpus's reviews, without the ids that the database chose."""
    key = "r.external_id, r.text as review"
    queries = {
        "reviews": "select to_jsonb(r) - 'corpus' - 'review_id' from reviews as r where corpus = %s",
        "word_stats": "select to_jsonb(w) - 'corpus' from word_stats as w where corpus = %s",
        "pair_stats": "select to_jsonb(p) - 'corpus' from pair_stats as p where corpus = %s",
        "corpora": "select reviews, sentences, tokens from corpora where corpus = %s",
    } | {
        view: f"select {key}, to_jsonb(v) - 'corpus' - 'review_id' from {view} as v"
        " join reviews as r using (corpus, review_id) where corpus = %s"
        for view in ("sentences", "tokens", "labels", "opinions")
    }
    return {
        name: sorted(row["line"] for row in warehouse.sql(f"select q::text as line from ({query}) as q", [corpus]))
        for name, query in queries.items()
    }
