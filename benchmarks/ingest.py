"""Ingest against trimmed spaCy; its size, its memory, and the parts that do not run in parallel."""

import os
import time
from collections import Counter
from contextlib import ExitStack, nullcontext
from itertools import chain, islice
from unittest.mock import patch

from benchmarks import trimmed_spacy
from benchmarks.harness import Figure, duration, speedup, timed
from benchmarks.loading import measure_ingest, megabytes, new_warehouse
from sentidb.dumps.opening import open_dumps
from sentidb.dumps.options import Conventions, Options
from sentidb.index import updating
from sentidb.ingest import loading, sentences
from sentidb.store import vocabulary

PEER = "trimmed spaCy"


def run(bench):
    tenth = list(islice(bench.records("hotels"), 0, None, 10))
    german = [f"{kind}-{part}" for kind in ("books", "dvd") for part in ("train", "test")]
    short = [f"de-{kind}" for kind in ("hotel", "laptop", "phone", "restaurant")]
    samples = [
        ("English", "en", tenth, (5, 6)),
        ("German", "de", list(chain.from_iterable(map(bench.records, german))), (5, 6)),
        ("one-sentence German", "de", list(chain.from_iterable(map(bench.records, short))), (None, None)),
    ]
    results = {}
    for name, language, records, targets in samples:
        peer = trimmed_spacy.seconds_to_analyse(language, list(map(_whole_text, records)))
        with new_warehouse(bench) as warehouse:
            ours = measure_ingest(bench, warehouse, [bench.write(name, records)], "sample")
        results[name] = ours, peer
        yield from _speeds(f"{len(records):,} {name} reviews", ours, PEER, peer, targets)

    small, peer = results["English"]
    with new_warehouse(bench) if bench.warehouse.sql("table corpora") else nullcontext(bench.warehouse) as warehouse:
        whole = measure_ingest(bench, warehouse, bench.paths("hotels"), "hotels")
    scaled = peer * whole.tokens / small.tokens
    yield from _speeds(f"All {whole.reviews:,} hotel reviews", whole, f"{PEER}, scaled up", scaled, (5, 6))
    size = whole.stored_bytes / whole.tokens
    stored = f"{megabytes(whole.stored_bytes)} for {whole.tokens:,} tokens"
    yield Figure("PostgreSQL's size, text and indexes included", stored, "", f"{size:.1f} B a token", "35", size <= 35)
    yield Figure(
        f"Peak memory at {small.reviews:,} and {whole.reviews:,} reviews",
        f"{megabytes(small.peak_bytes)}, {megabytes(whole.peak_bytes)}",
        result=f"{whole.peak_bytes / small.peak_bytes:.2f}×",
        target="2 GB, 1.3×",
        met=whole.peak_bytes < min(2e9, 1.3 * small.peak_bytes),
    )
    reading = timed(lambda: _read(bench.paths("hotels")))
    share = reading / whole.seconds
    yield Figure("Reading and language detection alone", duration(reading), "", f"{share:.1%}", "10%", share < 0.1)
    yield from _serial_shares(bench, bench.write("tenth", tenth))


def _whole_text(record):
    return "\n".join(filter(None, (record.get("title"), record["text"])))


def _speeds(what, ours, peer_name, peer, targets):
    yield speedup(f"{what}, file to SQL", ours.seconds_to_sql, peer_name, peer, targets[0])
    yield speedup(f"{what}, index included", ours.seconds, peer_name, peer, targets[1])


def _read(paths):
    with open_dumps(paths, Options(), Conventions()) as dumps:
        for _ in chain.from_iterable(dumps):
            pass


def _serial_shares(bench, path):
    """With one worker, in this process, so that each step can be timed where it happens."""
    spent = Counter()

    def clock(stack, module, name, step):
        function = getattr(module, name)

        def clocked(*arguments):
            began = time.perf_counter()
            result = function(*arguments)
            spent[step] += time.perf_counter() - began
            return result

        stack.enter_context(patch.object(module, name, clocked))

    def count_only(connection, review_ids):
        for kind in ("words", "pairs", "classes"):
            connection.execute(f"select count(*) from sentidb_store.count_{kind}(%s::bigint[])", [review_ids])

    def record_change(connection, corpus_id, review_ids, direction, real=sentences.record_change):
        # The corpus is locked for all of a change but its counting, which is timed apart and taken off.
        whole = timed(lambda: real(connection, corpus_id, review_ids, direction))
        counting = timed(lambda: count_only(connection, review_ids))
        spent.update(counts=whole - counting, extra=counting)

    with new_warehouse(bench) as warehouse, ExitStack() as stack:
        warehouse.sql("select 1")
        stack.enter_context(patch.dict(os.environ, SENTIDB_WORKERS="1"))
        stack.enter_context(patch.object(sentences, "record_change", record_change))
        clock(stack, vocabulary, "_ids", "vocabulary")
        clock(stack, loading, "store_batch", "batches")
        clock(stack, loading, "tidy", "tidying")
        clock(stack, updating, "update_index", "index")
        total = timed(lambda: warehouse.ingest(path, "sample")) - spent["extra"]
    work = spent["batches"] - spent["extra"]
    spent["reading"] = total - work - spent["index"] - spent["tidying"]
    steps = {
        "reading": "reading and keying, in one process",
        "vocabulary": "vocabulary, an upper bound",
        "counts": "adding to the counts, under the corpus's lock",
        "index": "index, on one machine's cores",
    }
    for step, name in steps.items():
        yield Figure(f"Serial share: {name}", duration(spent[step]), "", f"{spent[step] / total:.1%}")
    busy = work / max(spent[step] for step in ("reading", "vocabulary", "counts"))
    yield Figure("Workers that one load keeps busy (estimate)", "", "", f"{busy:.0f}")
