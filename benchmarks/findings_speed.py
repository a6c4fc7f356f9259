"""`drivers`, `emerging` and `report` on all hotel reviews, beside DuckDB's count of the corpus's words."""

from benchmarks.duck import tokens_in_duckdb, word_counts
from benchmarks.harness import Figure, duration, timed


def run(bench, corpus="hotels"):
    warehouse = bench.warehouse
    duck = tokens_in_duckdb(warehouse, bench.corpus(corpus))
    peer = timed(lambda: duck.execute(word_counts()).fetchall(), repeat=3)
    races = [
        ("`drivers`", lambda: warehouse.drivers(corpus), 3),
        ("`emerging`", lambda: warehouse.emerging(corpus), 3),
        ("`emerging --each-item`", lambda: warehouse.emerging(corpus, each_item=True), None),
        ("`report`", lambda: warehouse.report(corpus, bench.scratch / "report.html"), 10),
    ]
    for what, work, most in races:
        seconds = timed(work)
        target, met = (f"under {most}×", seconds < most * peer) if most else ("", None)
        yield Figure(
            what, duration(seconds), f"DuckDB: {duration(peer)}", f"{seconds / peer:.1f}× as long", target, met
        )
