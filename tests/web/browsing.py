"""Starting the server, and finding one's way on the explorer's pages."""

import csv
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 740}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def launch(playwright):
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    return playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def serving(command, *arguments, port=0):
    """Runs `serve` or `explore`, and gives the address that it prints."""
    with command.start(*arguments, "--port", port) as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
        finally:
            process.terminate()


def settled(page):
    """The page, once nothing on it is loading."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page


def card(page, title):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=title, exact=True))


def choose(page, field, *values, bar="Filter"):
    page.get_by_role("group", name=bar).get_by_role("button", name=field, exact=True).click()
    for value in values:
        page.locator("dialog .option").filter(has_text=value).click()
    page.get_by_role("button", name="Apply").click()


def conditions(page, bar="Filter"):
    return page.get_by_role("group", name=bar).locator("li span")


def download(section):
    with section.page.expect_download() as started:
        section.get_by_role("button", name="CSV").click()
    return started.value


def csv_rows(section):
    return list(csv.DictReader(download(section).path().read_text(encoding="utf-8-sig").splitlines()))
