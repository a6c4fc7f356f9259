"""The explorer's pages on all hotel reviews, and 32 clients while another corpus is loaded and recomputed."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.harness import Figure, duration
from tests.web.browsing import DESKTOP, launch

CLIENTS = 32
GROWING = "growing"
# The server then works out every answer, whether or not it has given it before.
AFRESH = {"cache-control": "no-cache"}
PAGES = {
    "Findings": "overview?",
    "Findings, one hotel": "overview?item={item}",
    "Findings, two years": "overview?since=2007&until=2008",
    "Aspects": "aspect?",
    "The aspect “room”": "aspect?aspect=room",
    "What got worse": "compare?against=previous",
    "One hotel against the others": "compare?against=others&item={item}",
    "Search": "search?query=dirty",
    "Word map": "map?",
    "The word “small”": "word?word=small",
    "Lexicon": "lexicon?word=small",
    "Classify": "classify?",
}
QUESTIONS = [
    "hotels/words",
    "hotels/aspects?item={item}",
    "hotels/compare-aspects?item={item}&period=2006-Q3&against=previous",
    "hotels/quotes?word=food&item={item}",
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
    bench.warehouse.lexicon.recompute(bench.corpus("hotels"))
    item = bench.warehouse.items("hotels", count=1)[0]["item"]
    with bench.serving() as address:
        yield from pages(address, item)
        yield clients(bench, address, item)


def pages(address, item):
    asked = set()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        # The first search imports the index and the analyser.
        time_page(browser, f"{address}#/search?corpus=hotels&query=warm", AFRESH, set())
        for name, page in PAGES.items():
            url = f"{address}#/{page.format(item=item)}&corpus=hotels"
            first = time_page(browser, url, AFRESH, asked)
            time_page(browser, url, {}, set())
            yield Figure(
                f"Page: {name}",
                f"{duration(first)}; {duration(time_page(browser, url, {}, set()))} if seen before",
                result=duration(first),
                target="2 s",
                met=first <= 2,
            )
    with httpx.Client(headers=AFRESH, timeout=300, trust_env=False) as client:
        seconds, slowest = max((client.get(url).raise_for_status().elapsed.total_seconds(), url) for url in asked)
    question = slowest.rpartition("/")[2].partition("limit=")[0].rstrip("&?")
    yield Figure(
        f"The slowest of those pages' {len(asked)} questions, asked alone",
        f"`{question}`",
        result=duration(seconds),
        target="1.5 s",
        met=seconds <= 1.5,
    )


def time_page(browser, url, headers, asked):
    """From opening the address in a new window until nothing on the page is loading."""
    with browser.new_context(viewport=DESKTOP, extra_http_headers=headers) as window:
        page = window.new_page()
        page.on("request", lambda request: urlsplit(request.url).path.startswith("/api/") and asked.add(request.url))
        page.goto(url, wait_until="commit")
        page.wait_for_function(
            "() => document.querySelector('h1, [role=alert]') && !document.querySelector('[aria-busy=true]')",
            polling=20,
            timeout=300_000,
        )
        seconds = page.evaluate("performance.now()") / 1000
        if failures := page.get_by_role("alert").all_inner_texts():
            raise RuntimeError(f"{url}: {failures}")
        return seconds


def clients(bench, address, item):
    warehouse = bench.warehouse
    reviews = list(islice(bench.records("hotels-test"), 6000))
    warehouse.ingest(bench.write("first", reviews[:1000]), corpus=GROWING)
    try:
        warehouse.lexicon.recompute(GROWING)
        warehouse.train(GROWING)
        answers, seconds = under_load(bench, address, item, bench.write("more", reviews[1000:]))
    finally:
        warehouse.delete(GROWING, everything=True)
    errors = sum(not ok for ok, _ in answers)
    cuts = statistics.quantiles([waited for _, waited in answers], n=20)
    return Figure(
        f"{CLIENTS} clients during a load of 5,000 reviews and a recomputation, no answer reused",
        f"{len(answers):,} requests in {duration(seconds)}; 95% in {duration(cuts[18])}",
        result=f"median {duration(cuts[9])}, {errors} errors",
        target="1 s, 0 errors",
        met=cuts[9] < 1 and not errors,
    )


def under_load(bench, address, item, dump):
    def write():
        bench.command("ingest", dump, "--corpus", GROWING)
        bench.command("lexicon", "recompute", GROWING)

    def read(number):
        questions = islice(cycle(QUESTIONS), number, None)
        with httpx.Client(base_url=f"{address}api/corpora/", headers=AFRESH, timeout=300, trust_env=False) as client:
            return [ask(client, next(questions).format(item=item)) for _ in iter(writing.done, True)]

    with ThreadPoolExecutor(CLIENTS + 1) as pool:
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
