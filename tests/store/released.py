"""Fills a home with every kind of stored thing. The released version runs this, so it uses only that one's verbs."""

import json
import sys
from pathlib import Path

import sentidb

TEXTS = [
    "The rooms were dirty and the staff was rude.",
    "A lovely hotel with friendly staff and a great breakfast.",
    "Das Personal war freundlich und das Zimmer sauber.",
]
# The files, each with its corpus and flags.
LOADS = [
    ("hotels.csv", "hotels", {}),
    ("more.jsonl", "hotels", {}),
    ("edited.jsonl", "by id", {"id": "id"}),
    ("both.csv", "parts", {}),
    ("lemmas.jsonl", "lemmas", {}),
]
VIEWS = """
    create view my_reviews as select * from sentidb.reviews where corpus = 'hotels';
    create view my_count as select count(*) from my_reviews;
    create materialized view my_items as select item, count(*) from my_reviews group by 1;
    create view my_aspects as select aspect, mentions from sentidb.aspects('hotels');
    grant select on my_reviews, sentidb.reviews to public;
"""
KEPT = {
    "reviews": "corpus, review_id, external_id, item, author, title, text, rating, stars, label, language, posted_at,"
    " metadata",
    "corpora": "corpus, reviews, positive, negative, neutral, unrated, languages, created_at",
    "loads": "corpus, load_id, file, rows_read, added, replaced, already_present, set_aside",
    "set_aside": "corpus, load_id, file, line, reason, raw",
    "base_lexicons": "name, source, format, imported_at",
    "base_lexicon_entries": "lemma, pos, polarity",
    "lexicon_versions": "corpus, version, languages, in_use, pinned, created_at",
    "lexicon_history": "corpus, version, language, lemma, pos, polarity, origin",
    "lexicon_overrides": "corpus, language, lemma, pos, polarity, note",
    "topics": "corpus, topic, noun",
    "schedules": "corpus, schedule_id, cron, timezone, retrain, next_run_at",
    "schedule_runs": "corpus, run_id, status, version",
    "models": "corpus, model, method, task, version, current, lexicon_version, examples, accuracy, trained_at",
    "predictions": "corpus, review_id, model, label, score",
    "my_count": "count",
    "my_items": "item, count",
}


def contents(warehouse):
    queries = {view: f"select row({columns})::text as line from {view}" for view, columns in KEPT.items()}
    return {view: sorted(row["line"] for row in warehouse.sql(query)) for view, query in queries.items()}


def public_names(warehouse):
    """Each view's columns, and each function's parameters and columns, in order."""
    rows = warehouse.sql(
        """
        select table_name::text as name, array_agg(column_name::text order by ordinal_position) as names
        from information_schema.columns where table_schema = 'sentidb' group by 1
        union all
        select proname || ' takes', coalesce(proargnames[:pronargs], '{}') from pg_proc
        where pronamespace = 'sentidb'::regnamespace
        union all
        select proname || ' gives', coalesce(proargnames[pronargs + 1:], '{}') from pg_proc
        where pronamespace = 'sentidb'::regnamespace
        """
    )
    return {row["name"]: row["names"] for row in rows}


def labels(warehouse):
    names = sorted(row["model"] for row in warehouse.models("hotels"))
    return {name: [row["label"] for row in warehouse.classify("hotels", TEXTS, model=name)] for name in names}


def fill(warehouse, folder):
    warehouse.ingest(folder / "first.jsonl", "by id", id="id")
    for file, corpus, flags in LOADS:
        warehouse.ingest(folder / file, corpus, **flags)
    warehouse.lexicon.import_(folder / "base.csv", "base", language="en")
    warehouse.lexicon.recompute("hotels", base="base")
    warehouse.lexicon.override("hotels", "small", 0.9, pos="ADJ", language="en", note="We like them so")
    warehouse.set_topic("hotels", "people", ["staff", "personal"])
    warehouse.schedule.add("hotels", "0 3 * * *", timezone="Europe/Berlin", now=True)
    warehouse.schedule.run(once=True)
    for method in ("ngram", "sentence-features", "rmi", "pmi", "dictionary"):
        warehouse.train("hotels", method)
    warehouse.train("hotels", "ngram", "stars")
    warehouse.lexicon.recompute("by id")
    warehouse.lexicon.use("by id", 1)
    # The released version gives these words lemmas that today's does not.
    warehouse.lexicon.override("lemmas", "overprice", 0.5, pos="VERB", language="en")
    warehouse.lexicon.override("lemmas", "nicer", -1, pos="ADJ", language="en")
    warehouse.set_topic("lemmas", "story", ["Handlungsstränge"])
    warehouse.ingest([{"text": "Ask for Zebedee at the desk.", "author": "gone"}], "lemmas")
    warehouse.delete("lemmas", author="gone")
    warehouse.sql(VIEWS)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with sentidb.connect(home=folder / "home") as warehouse:
        try:
            fill(warehouse, folder)
            warehouse.backup(folder / "backup.zip")
            facts = {"version": sentidb.__version__, "contents": contents(warehouse), "labels": labels(warehouse)}
            facts["public"] = public_names(warehouse)
            (folder / "facts.json").write_text(json.dumps(facts))
        finally:
            warehouse.stop()
