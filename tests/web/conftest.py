import re
import shutil
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.questions import stays
from tests.web.marked_up import MARKED_UP, ODD_CORPUS

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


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
        with command.start("serve", "--port", 0, *arguments) as process:
            try:
                address = re.search(r"http://\S+", process.stderr.readline())[0]
                with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                    yield client
            finally:
                process.terminate()

    return run


@pytest.fixture(scope="session")
def client(serve):
    with serve() as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)
