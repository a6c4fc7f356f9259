"""The time, disk and memory that loading all hotel reviews takes. Run it first, and later sections use that load."""

from contextlib import nullcontext
from itertools import chain

from benchmarks.harness import Figure, duration, timed
from benchmarks.ingest import tenth_of_hotels
from benchmarks.loading import measure_ingest, megabytes, new_warehouse
from sentidb.dumps.opening import open_dumps
from sentidb.dumps.options import Conventions, Options


def run(bench):
    with new_warehouse(bench) as warehouse:
        small = measure_ingest(bench, warehouse, [bench.write("tenth", tenth_of_hotels(bench))], "sample")
    with new_warehouse(bench) if bench.warehouse.sql("table corpora") else nullcontext(bench.warehouse) as warehouse:
        whole = measure_ingest(bench, warehouse, bench.paths("hotels"), "hotels")
    rate = f"{whole.tokens / whole.seconds:,.0f} tokens a second"
    yield Figure(f"Loading {whole.reviews:,} reviews, {whole.tokens:,} tokens", duration(whole.seconds), "", rate)
    size = (whole.stored_bytes + whole.index_bytes) / whole.tokens
    stored = f"PostgreSQL {megabytes(whole.stored_bytes)}, index {megabytes(whole.index_bytes)}"
    yield Figure("Disk, text included", stored, "", f"{size:.1f} bytes a token", "45", size <= 45)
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


def _read(paths):
    with open_dumps(paths, Options(), Conventions()) as dumps:
        for _ in chain.from_iterable(dumps):
            pass
