"""The whole job, against a webhook and a mail server on this machine."""

import csv
import email
import email.policy
import json
import logging
import socket
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psycopg
import pytest
from aiosmtpd.controller import Controller

from sentidb.errors import SentidbError
from sentidb.schedules import deliveries, runner
from sentidb.store.reader import reader_url
from tests.faults import wait_until
from tests.findings.guests import LIFT, guests, load, saying

SECRET = "s3cr3t-token"
USUAL = guests(180)
OUTBREAK = saying(LIFT, guests(12, [6], seed=1))


class Webhook(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Receiver)
        self.url = f"json://user:{SECRET}@127.0.0.1:{self.server_port}/hook/{SECRET}"
        self.status, self.messages, self.answering = 200, [], threading.Event()
        self.answering.set()


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.messages.append(message)
        self.server.answering.wait()
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def webhook():
    with Webhook() as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.answering.set()
        server.shutdown()


@pytest.fixture
def watched(warehouse, webhook):
    """A due job that has one finding to send."""
    load(warehouse, USUAL + OUTBREAK)
    warehouse.schedule.add("stays", "@yearly", notify=webhook.url, now=True)
    return warehouse


def export(path, records):
    with path.open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, records[0])
        writer.writeheader()
        writer.writerows(records)


def night(warehouse, **options):
    warehouse.sql("update sentidb_store.schedules set next_run_at = now()")
    return warehouse.schedule.run(once=True, **options)


def delivery(warehouse):
    return [row["delivery"] for row in warehouse.sql("select delivery from alerts")]


def test_exports_are_loaded_and_a_finding_that_grows_is_sent_once(warehouse, cli, webhook, tmp_path):
    (inbox := tmp_path / "inbox").mkdir()
    page = tmp_path / "report.html"
    cli("schedule", "add", "stays", "--cron", "@daily", "--ingest", inbox, "--report", page, "--notify", webhook.url)
    assert [(run["status"], run["added"]) for run in night(warehouse)] == [("unchanged", 0)]
    for number, (records, alerts) in enumerate([(USUAL, 0), (OUTBREAK, 1), (saying(LIFT[:1], guests(30, [6], 2)), 0)]):
        export(inbox / f"{number}.csv", records)
        assert [(run["added"], run["alerts"], run["message"]) for run in night(warehouse)] == [
            (len(records), alerts, None)
        ]
    (message,) = webhook.messages
    assert message["title"] == "sentidb: 1 new finding in stays"
    assert "“elevator” rose in Jun 2024: 12 of 42 reviews" in message["message"]
    assert any(sentence in message["message"] for sentence in LIFT)
    assert warehouse.sql("select corpus, about, place, delivery from alerts") == [
        {"corpus": "stays", "about": "elevator", "place": "2024-06-01", "delivery": "sent"}
    ]
    assert "elevator" in page.read_text(encoding="utf-8")


def test_old_history_raises_no_alert(warehouse):
    load(warehouse, guests(360, range(1, 13)) + OUTBREAK)
    warehouse.schedule.add("stays", "@yearly", watch="month")
    assert warehouse.emerging("stays") and night(warehouse)[0]["alerts"] == 0


def test_a_second_schedule_or_the_same_one_again_repeats_nothing(watched, webhook):
    watched.schedule.add("stays", "@monthly", notify=webhook.url, watch=["month", "week"])
    night(watched)
    watched.schedule.remove("stays")
    watched.schedule.add("stays", "@yearly", notify=webhook.url)
    night(watched)
    assert len(webhook.messages) == 1 and delivery(watched) == ["sent"]


def test_a_refused_message_is_tried_again_and_no_other_address_gets_it_twice(watched, cli, webhook):
    class Mailbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    mail = Controller(mailbox := Mailbox(), hostname="127.0.0.1", port=port)
    mail.start()
    try:
        by_mail = f"mailto://127.0.0.1:{port}?from=sentidb@example.com&to=team@example.com"
        watched.schedule.add("stays", "@yearly", notify=[webhook.url, by_mail])
        webhook.status = 500
        error = cli.fails("schedule", "run", "--once")
        assert "tried again" in error and SECRET not in error
        assert (delivery(watched), watched.schedule.list()[0]["undelivered"]) == (["waiting"], 1)
        webhook.status = 200
        for _ in range(2):
            assert watched.schedule.run(once=True) == []
    finally:
        mail.stop()
    assert (len(webhook.messages), len(mailbox), delivery(watched)) == (1, 1, ["sent"])
    assert "elevator" in mailbox[0].get_body(["plain"]).get_content()


def test_a_waiting_runner_tries_again_after_a_pause(watched, webhook, monkeypatch):
    monkeypatch.setattr(runner, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(deliveries, "FIRST_RETRY", timedelta(milliseconds=50))
    webhook.status, stop = 503, threading.Event()
    options = {"stop": stop, "warn": lambda warning: setattr(webhook, "status", 200)}
    thread = threading.Thread(target=watched.schedule.run, kwargs=options)
    thread.start()
    try:
        wait_until(lambda: delivery(watched) == ["sent"])
    finally:
        stop.set()
        thread.join()
    assert len(webhook.messages) == 1


def test_neither_a_second_runner_nor_a_kill_while_sending_sends_twice(watched, cli, webhook):
    webhook.answering.clear()
    with cli.start("schedule", "run", "--once") as process:
        try:
            wait_until(lambda: webhook.messages)
            night(watched)
        finally:
            process.kill()
    webhook.answering.set()
    night(watched)
    assert len(webhook.messages) == 1 and delivery(watched) == ["unconfirmed"]


def test_a_finding_outlives_a_runner_that_dies_before_sending(watched, webhook):
    list(runner.run_due(watched.database, watched))
    assert not webhook.messages
    watched.schedule.run(once=True)
    assert len(webhook.messages) == 1


def test_a_failed_run_is_notified_once_and_holds_back_no_finding(watched, webhook, tmp_path):
    (tmp_path / "broken.csv").write_text("a,b\n1,2\n")
    watched.schedule.add("stays", "@yearly", ingest=tmp_path, notify=webhook.url)
    assert [night(watched)[0]["status"] for _ in range(2)] == ["failed", "failed"]
    (message,) = webhook.messages
    assert message["type"] == "failure" and all(word in message["message"] for word in ("broken.csv", "elevator"))


def test_unrated_reviews_are_watched_and_a_quote_calls_nobody(warehouse, webhook):
    records = USUAL + saying(["The elevator was broken, @everyone."], guests(12, [6], seed=1))
    load(warehouse, [{name: record[name] for name in ("text", "date", "author")} for record in records])
    warehouse.schedule.add("stays", "@yearly", notify=webhook.url)
    assert night(warehouse)[0]["status"] == "unchanged"
    assert "everyone" in webhook.messages[0]["message"] and "@everyone" not in webhook.messages[0]["message"]


@pytest.mark.own_server
def test_no_view_log_or_reader_shows_an_address(watched, cli, webhook, caplog):
    webhook.status = 401
    with caplog.at_level(logging.DEBUG):
        night(watched)
    views = watched.sql("select viewname from pg_views where schemaname = 'sentidb' and viewname ~ 'schedule|alert'")
    shown = [caplog.text, cli("status").stdout, *(watched.sql(f"select * from {view['viewname']}") for view in views)]
    assert "tried again" in caplog.text and SECRET not in str(shown)
    assert watched.schedule.list()[0]["notify"] == ["JSON"]
    with psycopg.connect(reader_url(watched.database)) as reader, pytest.raises(psycopg.errors.InsufficientPrivilege):
        reader.execute("select url from sentidb_store.addresses")


def test_deleting_its_reviews_deletes_an_alert(watched):
    night(watched)
    ids = watched.sql("select review_id from reviews where text ilike '%elevator%'")
    watched.delete("stays", review_ids=[row["review_id"] for row in ids])
    assert watched.sql("select * from sentidb_store.alerts") == []


def test_what_could_only_fail_at_night_is_refused_at_once(watched, tmp_path):
    for options, message in [
        ({"notify": f"https://127.0.0.1/{SECRET}"}, "jsons://"),
        ({"ingest": tmp_path / "missing"}, "does not exist"),
        ({"ingest": tmp_path, "report": tmp_path / "report.html"}, "outside"),
        ({"report": tmp_path / "missing" / "report.html"}, "does not exist"),
        ({"watch": "versoin"}, "versoin"),
    ]:
        with pytest.raises(SentidbError, match=message) as refusal:
            watched.schedule.add("stays", "@daily", **options)
        assert SECRET not in str(refusal.value)
    assert len(watched.schedule.list()) == 1
