"""Every command, Python call, route and view on four corpora, the widest gap to the least possible work first.

That is starting Python with the driver for a command, `select 1` for a call, /health for a route, and for a view
reading the same 1,000 rows from a table.
"""

import re
import shlex
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from itertools import islice
from types import SimpleNamespace

import httpx

from benchmarks.harness import Figure, duration, timed
from benchmarks.loading import new_warehouse
from benchmarks.operations import OPERATIONS, TEXT

CORPORA = {
    "hundred": ("room", "good", "hotels"),
    "hotels": ("room", "good", "hundred"),
    "books-train": ("buch", "gut", "de-restaurant"),
    "de-restaurant": ("essen", "gut", "books-train"),
}
SLOW_SECONDS = 0.5


def run(bench):
    warehouse = bench.warehouse
    hundred = bench.write("hundred", islice(bench.records("hotels"), 0, 141_600, 1416))
    warehouse.ingest(hundred, "hundred")
    for corpus in list(CORPORA)[1:]:
        bench.corpus(corpus)

    ours = timed(lambda: bench.command("sql", "select 1"), repeat=15)
    peer = timed(lambda: _python("import sqlalchemy, psycopg"), repeat=15)
    imports = f"importing SQLAlchemy and psycopg: {duration(peer)}"
    yield Figure('`sentidb sql "select 1"`', duration(ours), imports, f"{ours / peer:.2f}×", "1.5×", ours <= 1.5 * peer)

    yield from _whole_database(bench)
    times = defaultdict(list)
    with _client(bench) as client:
        least = {
            "CLI": timed(lambda: _python("import psycopg"), repeat=9),
            "Python": timed(lambda: warehouse.sql("select 1"), repeat=99),
            "HTTP": timed(lambda: client.get("/health"), repeat=99),
        }
        for corpus, (noun, adjective, other) in CORPORA.items():
            names = SimpleNamespace(c=corpus, noun=noun, adjective=adjective, other=other, file=bench.scratch / corpus)
            for operation in OPERATIONS:
                for interface, name, work in _ways(bench, client, operation, names):
                    times[f"{interface} `{name}`"].append((_time(work, operation.once), least[interface]))
            for view, pair in _views(warehouse, corpus):
                times[f"SQL `{view}`"].append(pair)

    gaps = {name: max(pairs, key=lambda pair: pair[0] / pair[1]) for name, pairs in times.items()}
    for name, (worst, floor) in sorted(gaps.items(), key=lambda gap: gap[1][1] / gap[1][0]):
        each = " / ".join(duration(seconds) for seconds, _ in times[name])
        yield Figure(name, each, f"least: {duration(floor)}", f"{worst / floor:,.1f}× as long")


def _whole_database(bench):
    """The commands that take no corpus."""
    archive = bench.scratch / "backup.zip"
    reviews = sum(row["reviews"] for row in bench.warehouse.sql("select reviews from corpora"))
    yield Figure(f"`sentidb backup` of {reviews:,} reviews", duration(timed(lambda: bench.command("backup", archive))))
    for command in (["restore", archive], ["demo"]):
        with new_warehouse(bench) as empty:
            for arguments in (command, ["stop"]):
                seconds = timed(lambda arguments=arguments, empty=empty: bench.command(*arguments, warehouse=empty))
                where = "in a new home" if arguments is command else f"after `{command[0]}`"
                yield Figure(f"`sentidb {arguments[0]}` {where}", duration(seconds))


def _python(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def _time(work, once=False):
    first = timed(work)
    return first if once or first > SLOW_SECONDS else timed(work, repeat=1 if first > 0.1 else 5)


@contextmanager
def _client(bench):
    afresh = {"cache-control": "no-cache"}  # or the server would repeat its last answer
    with (
        bench.serving() as address,
        httpx.Client(base_url=address, headers=afresh, timeout=300, trust_env=False) as client,
    ):
        yield client


def _ways(bench, client, operation, names):
    command, call, route, _, verb = operation
    if command:
        arguments = [word.format(**vars(names)) for word in shlex.split(command)]
        yield "CLI", re.split(r" [^a-z]", command)[0], lambda: bench.command(*arguments)
    if call:
        verb = verb or ".".join(name for name in call.__code__.co_names if name.islower() and name not in vars(names))
        yield "Python", verb, lambda: call(bench.warehouse, names)
    if route:
        path = f"/api/corpora/{names.c}/{route.format(**vars(names))}"
        method, body = ("POST", {"texts": [TEXT]}) if route == "classify" else ("GET", None)
        yield (
            "HTTP",
            route.partition("?")[0],
            lambda: client.request(method, path, json=body).raise_for_status(),
        )


def _views(warehouse, corpus):
    views = warehouse.sql(
        "select table_name as name, bool_or(column_name = 'corpus') as by_corpus from information_schema.columns"
        " where table_schema = 'sentidb' group by 1 order by 1"
    )
    for view in views:
        where = f"where corpus = '{corpus}'" if view["by_corpus"] else ""
        query = f"select * from {view['name']} {where} limit 1000"
        seconds = timed(lambda query=query: warehouse.sql(f"create temporary table kept as {query}"))
        if seconds < SLOW_SECONDS:
            seconds = _time(lambda query=query: warehouse.sql(query))
        yield view["name"], (seconds, _time(lambda: warehouse.sql("table kept")))
        warehouse.sql("drop table kept")
