"""The whole of `sentidb ingest`, start-up, opinions and index included, against trimmed spaCy on the same cores."""

from itertools import chain, islice

from benchmarks import trimmed_spacy
from benchmarks.harness import speedup
from benchmarks.loading import measure_ingest, new_warehouse
from sentidb.dumps.opening import open_dumps
from sentidb.dumps.options import Conventions, Options
from sentidb.dumps.records import Review


def run(bench):
    samples = [("English", "en", tenth_of_hotels, 8), ("German", "de", _german, 6), ("one-sentence", "de", _short, 2.5)]
    for name, language, read, target in samples:
        records = read(bench)
        peer = trimmed_spacy.seconds_to_analyse(language, list(map(_whole_text, records)))
        with new_warehouse(bench) as warehouse:
            ours = measure_ingest(bench, warehouse, [bench.write(name, records)], "sample")
        what = f"{len(records):,} {name} reviews, {ours.tokens:,} tokens"
        yield speedup(what, ours.seconds, "trimmed spaCy", peer, target)


def tenth_of_hotels(bench):
    return list(islice(bench.records("hotels"), 0, None, 10))


def _german(bench):
    corpora = [f"{kind}-{part}" for kind in ("books", "dvd") for part in ("train", "test")]
    with open_dumps([bench.data / "dumps" / "thermobecher.csv.gz"], Options(), Conventions()) as (dump,):
        mugs = [
            {"title": review.title, "text": review.text, "rating": review.stars}
            for review in dump
            if isinstance(review, Review) and review.language == "de"
        ]
    others = chain.from_iterable(map(bench.records, corpora))
    return [{name: record.get(name) for name in ("title", "text", "rating")} for record in others] + mugs


def _short(bench):
    corpora = [f"de-{kind}" for kind in ("hotel", "laptop", "phone", "restaurant")]
    return list(chain.from_iterable(map(bench.records, corpora)))


def _whole_text(record):
    return "\n".join(filter(None, (record.get("title"), record["text"])))
