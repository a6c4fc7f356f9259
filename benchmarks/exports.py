"""A cumulative export: all hotel reviews again, with 1,000 new ones."""

from itertools import chain, islice

from benchmarks.harness import Figure, duration, timed

CORPUS = "hotels"
NEW = 1000
# It leaves out that command's start, its survey of the files and its index, which makes the target harder.
_FIRST_LOAD = """
    select extract(epoch from max(finished_at) - min(started_at))::float as seconds from loads
    where corpus = %(corpus)s and started_at = (select min(started_at) from loads where corpus = %(corpus)s)
"""


def run(bench):
    corpus, warehouse = bench.corpus(CORPUS), bench.warehouse
    first = warehouse.sql(_FIRST_LOAD, {"corpus": corpus})[0]["seconds"]
    new = [
        record | {"id": f"new-{number}", "item": "new", "text": f"{record['text']} We came back."}
        for number, record in enumerate(islice(bench.records(CORPUS), NEW))
    ]
    path = bench.write("cumulative", chain(bench.records(CORPUS), new))
    before = _size(warehouse, corpus)
    seconds = timed(lambda: bench.command("ingest", path, "--corpus", corpus))
    assert _size(warehouse, corpus) == before + NEW
    share = seconds / first
    what = f"{before:,} stored reviews and {NEW:,} new ones, index included"
    yield Figure(what, duration(seconds), f"first load, to SQL: {duration(first)}", f"{share:.1%}", "10%", share <= 0.1)
    yield Figure("The same file again", duration(timed(lambda: bench.command("ingest", path, "--corpus", corpus))))
    erasing = (("--external-id", "new-0"), "Erasing one review"), (("--item", "new"), f"Erasing {NEW - 1} reviews")
    for condition, what in erasing:
        yield Figure(what, duration(timed(lambda c=condition: bench.command("delete", corpus, *c))))
    assert _size(warehouse, corpus) == before


def _size(warehouse, corpus):
    return warehouse.sql("select reviews from corpora where corpus = %s", [corpus])[0]["reviews"]
