"""32 clients ask about all hotel reviews, and about a corpus that is being loaded and recomputed."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import httpx

from benchmarks.harness import Figure, duration

CLIENTS = 32
GROWING = "growing"
QUESTIONS = [
    "hotels/words",
    "hotels/aspects?item=149399",
    "hotels/compare-aspects?item=149399&period=2006-Q3&against=previous",
    "hotels/quotes?word=food&item=149399",
    "hotels/word?word=dirty",
    "hotels/pairs?word=cold",
    f"{GROWING}/words",
    f"{GROWING}/aspects",
    f"{GROWING}/trend?word=room",
    f"{GROWING}/lexicon?lemma=dirty",
    f"{GROWING}/search?query=dirty",
    f"{GROWING}/classify",
]


def run(bench):
    warehouse = bench.warehouse
    bench.corpus("hotels")
    reviews = list(islice(bench.records("hotels-test"), 6000))
    warehouse.ingest(bench.write("first", reviews[:1000]), corpus=GROWING)
    try:
        warehouse.lexicon.recompute(GROWING)
        warehouse.train(GROWING)
        answers, seconds = under_load(bench, bench.write("more", reviews[1000:]))
    finally:
        warehouse.delete(GROWING, everything=True)
    errors = sum(not ok for ok, _ in answers)
    cuts = statistics.quantiles([waited for _, waited in answers], n=20)
    yield Figure(
        f"{CLIENTS} clients during a load of 5,000 reviews and a recomputation",
        f"{len(answers):,} requests in {duration(seconds)}; median {duration(cuts[9])}, 95% in {duration(cuts[18])}",
        result=f"{errors} errors",
        target="0",
        met=not errors,
    )


def under_load(bench, dump):
    def write():
        bench.command("ingest", dump, "--corpus", GROWING)
        bench.command("lexicon", "recompute", GROWING)

    def read(number):
        questions = islice(cycle(QUESTIONS), number, None)
        with httpx.Client(base_url=f"{address}api/corpora/", timeout=300, trust_env=False) as client:
            return [ask(client, next(questions)) for _ in iter(writing.done, True)]

    with bench.serving() as address, ThreadPoolExecutor(CLIENTS + 1) as pool:
        began = time.perf_counter()
        writing = pool.submit(write)
        answers = [answer for answers in pool.map(read, range(CLIENTS)) for answer in answers]
        writing.result()
        return answers, time.perf_counter() - began


def ask(client, question):
    body = {"texts": ["The room was not clean."]} if question.endswith("classify") else None
    began = time.perf_counter()
    try:
        ok = client.request("POST" if body else "GET", question, json=body).is_success
    except httpx.TransportError:
        ok = False
    return ok, time.perf_counter() - began
