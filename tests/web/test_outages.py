"""The explorer while its database, its server or its proxy's sign-in fails."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

import sentidb
from tests.conftest import Command
from tests.web.browsing import card, serving, settled

TOKEN = "open-sesame"
PREFIX = "/team/reviews"


@pytest.fixture(scope="module")
def own_database(tmp_path_factory):
    """A warehouse on a PostgreSQL that these tests may stop."""
    with sentidb.connect(home=tmp_path_factory.mktemp("stoppable")) as warehouse:
        try:
            warehouse.ingest([{"text": "The room was dirty.", "rating": 1}], corpus="one", language="en", index=False)
            yield warehouse
        finally:
            warehouse.stop()


@pytest.mark.own_server
def test_a_stopped_embedded_database_starts_again(own_database, new_page):
    with serving(Command(own_database.home), "serve") as address:
        page = new_page(address)
        expect(page.locator("h1")).to_have_text("one")
        settled(page)
        assert own_database.database.server.stop()
        page.reload()
        expect(card(page, "What people complain about")).to_contain_text("dirty")


@pytest.mark.own_server
def test_an_outside_database_goes_down_and_comes_back(own_database, new_page, tmp_path):
    server = own_database.database.server
    server.start()
    with serving(Command(tmp_path, server.url()), "serve") as address:
        page = new_page(address)
        settled(page)
        server.stop()
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("SENTIDB_URL names does not answer. Start it")
        assert "socket" not in page.get_by_role("alert").inner_text()
        assert httpx.get(f"{address}health", trust_env=False).status_code == 503

        server.start()
        page.get_by_role("button", name="Try again").click()
        expect(card(page, "What people complain about")).to_contain_text("dirty")
        assert httpx.get(f"{address}health", trust_env=False).status_code == 200


@contextmanager
def proxy(upstream):
    """Serves `upstream` under a path of its own and with its own Host, as nginx does. Gives its address."""

    class Forward(BaseHTTPRequestHandler):
        def do_GET(self):
            # A browser sends Sec-Fetch headers to loopback, but not to another machine over plain HTTP.
            headers = {name.lower(): value for name, value in self.headers.items() if not name.startswith("Sec-Fetch")}
            headers["x-forwarded-host"] = headers.pop("host")
            body = self.rfile.read(int(headers.get("content-length", 0)))
            answer = client.request(self.command, self.path.removeprefix(PREFIX), headers=headers, content=body)
            self.send_response(answer.status_code)
            for name, value in answer.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with (
        httpx.Client(base_url=upstream, timeout=120, trust_env=False) as client,
        ThreadingHTTPServer(("127.0.0.1", 0), Forward) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{PREFIX}/"
        server.shutdown()


def test_behind_a_proxy_with_a_token(serve, new_page):
    with serve(token=TOKEN) as client, proxy(client.base_url) as address:
        refused = new_page(address, http_credentials={"username": "me", "password": "wrong"})
        expect(refused.locator("h1")).to_have_text("Please sign in")
        expect(refused.locator("main")).to_contain_text("SENTIDB_TOKEN")

        page = new_page(f"{address}#/overview?corpus=stays", http_credentials={"username": "me", "password": TOKEN})
        expect(card(page, "Ratings over time").locator("svg")).to_be_visible()
        with page.expect_popup() as report:
            page.get_by_role("link", name="Open the report").click()
        expect(report.value.locator("h1")).to_contain_text("stays")
        page.get_by_role("link", name="Classify").click()
        page.get_by_label("Text").fill("The staff were rude.")
        page.get_by_role("button", name="Classify").click()
        expect(page.locator(".figure b").first).to_have_text("Negative")


def test_a_lost_server_is_named_and_the_same_action_works_once_it_is_back(served, command_on, new_page):
    with serving(command_on(served), "serve") as address:
        page = new_page(f"{address}#/search?corpus=stays")
        page.get_by_label("Find sentences with").fill("terrace")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Check that sentidb serve is still running")
    with serving(command_on(served), "serve", port=httpx.URL(address).port):
        page.get_by_role("button", name="Try again").click()
        expect(card(page, "Matches")).to_contain_text("We sat on the terrace.")
