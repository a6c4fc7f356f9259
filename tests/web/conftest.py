from contextlib import contextmanager
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.questions import stays
from tests.web import awkward as awkward_corpora
from tests.web.browsing import DESKTOP, launch, serving, settled
from tests.web.marked_up import MARKED_UP, ODD_CORPUS


@pytest.fixture(scope="session")
def served(new_warehouse):
    """A warehouse with two lexicon versions and a model for "stays", and a corpus full of markup."""
    with new_warehouse() as warehouse:
        warehouse.ingest(list(stays.english()), corpus="stays", language="en")
        warehouse.lexicon.recompute("stays", min_df=3)
        warehouse.ingest(list(stays.german()), corpus="stays", language="de")
        warehouse.lexicon.recompute("stays")
        warehouse.train("stays")
        warehouse.ingest(MARKED_UP, corpus=ODD_CORPUS, language="en")
        yield warehouse


@pytest.fixture(scope="session")
def serve(served, command_on):
    """A context manager that runs `sentidb serve` on a free port, and gives a client of it."""

    @contextmanager
    def run(*arguments, token=""):
        command = command_on(served)
        command.environment["SENTIDB_TOKEN"] = token
        with (
            serving(command, "serve", *arguments) as address,
            httpx.Client(base_url=address, timeout=120, trust_env=False) as client,
        ):
            yield client

    return run


@pytest.fixture(scope="session")
def client(serve):
    with serve() as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens an address. Any script error, refused resource or request to another site fails the test."""
    contexts, faults = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP} | options))
        page, own = contexts[-1].new_page(), ("blob:", address.partition("#")[0])
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def awkward(served):
    awkward_corpora.load(served)
    return served


@pytest.fixture
def visit(new_page, client, awkward):
    """Opens a page of the explorer, by default on "stays", and waits until it is complete."""

    def open_page(name, window=DESKTOP, **state):
        address = f"{client.base_url}#/{name}?{urlencode({'corpus': 'stays'} | state)}"
        return settled(new_page(address, viewport=window))

    return open_page
