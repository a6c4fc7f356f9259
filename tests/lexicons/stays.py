"""Reviews whose words lean in known ways, and small base lexicons."""

import random

GOOD = ["The room was spotless.", "The staff were lovely.", "We had a cold beer.", "The bed was comfy."]
BAD = ["The room was filthy.", "The staff were rude.", "We had a cold shower.", "The bed was cheap."]
PLAIN = "The lobby was blue."

BASE = """word,pos,polarity
comfy,ADJ,-0.75
cheap,ADJ,0.1
lovely,ADJ,0.8
blue,ADJ,-0.2
sublime,ADJ,0.9
odd,ADJ,0
"""


def stays(positive=20, negative=20, good=GOOD, bad=BAD, first=0):
    """Each review has all sentences of its class, so that the counts are plain to see."""
    rng = random.Random(first)
    kinds = [(5, good)] * positive + [(1, bad)] * negative
    return [
        {
            "text": " ".join([*rng.sample(said, len(said)), PLAIN]),
            "rating": rating,
            "author": f"guest {number}",
        }
        for number, (rating, said) in enumerate(kinds, first)
    ]


def load(warehouse, records=None, corpus="stays", language="en"):
    warehouse.ingest(records or stays(), corpus=corpus, language=language, index=False)


def import_base(warehouse, name="base", content=BASE, **options):
    path = warehouse.home / f"{name}.csv"
    path.write_text(content, encoding="utf-8")
    return warehouse.lexicon.import_(path, name, **options)


def entries(warehouse, corpus="stays"):
    """The rows of the view `lexicon`, by lemma."""
    rows = warehouse.sql("select * from lexicon where corpus = %s order by pos desc", [corpus])
    return {row["lemma"]: row for row in rows}


def versions(warehouse, corpus="stays"):
    return [row["version"] for row in warehouse.lexicon.list(corpus)]
