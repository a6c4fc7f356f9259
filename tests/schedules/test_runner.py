import threading
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.errors import NotFoundError, SentidbError
from sentidb.schedules import runner
from sentidb.schedules.cron import next_time
from tests.faults import wait_until
from tests.lexicons.stays import BASE, entries, import_base, load, stays, versions

BERLIN = "Europe/Berlin"


def times(cron, start, count):
    """In UTC, as "day hour:minute"."""
    moment, found = datetime.fromisoformat(start), []
    for _ in range(count):
        moment = next_time(cron, BERLIN, moment)
        found.append(f"{moment:%d %H:%M}")
    return found


def fall_due(warehouse, ago="1 second"):
    warehouse.sql("update sentidb_store.schedules set next_run_at = now() - %s::interval", [ago])


def statuses(warehouse):
    return [run["status"] for run in reversed(warehouse.schedule.history())]


def waiting_pids(warehouse):
    query = "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
    return [row["pid"] for row in warehouse.sql(query)]


@pytest.fixture
def brake(loaded):
    """A due job whose run waits, with its version half written, until this connection rolls back."""
    loaded.schedule.add("stays", "@yearly", now=True)
    with loaded.database.connect() as connection:
        connection.execute("begin; lock sentidb_store.version_pairs in share mode")
        yield connection


def test_a_time_that_the_clocks_skip_runs_right_after():
    assert times("30 2 * * *", "2026-03-28T00:00Z", 3) == ["28 01:30", "29 01:00", "30 00:30"]


def test_a_time_that_comes_twice_runs_once():
    assert times("30 2 * * *", "2026-10-24T00:00Z", 3) == ["24 00:30", "25 00:30", "26 01:30"]
    assert times("30 2 * * *", "2026-10-25T01:10Z", 1) == ["26 01:30"]
    assert times("@hourly", "2026-10-24T23:30Z", 3) == ["25 00:00", "25 01:00", "25 02:00"]


@given(st.sampled_from(["2026-03-28", "2026-10-24"]), st.integers(0, 3000), st.integers(0, 4))
def test_a_daily_job_runs_once_on_each_day_around_a_change(day, minutes, hour):
    start = datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(minutes=minutes)
    first = next_time(f"15 {hour} * * *", BERLIN, start)
    second = next_time(f"15 {hour} * * *", BERLIN, first)
    assert start < first <= start + timedelta(hours=25)
    assert (second.astimezone(ZoneInfo(BERLIN)).date() - first.astimezone(ZoneInfo(BERLIN)).date()).days == 1


@pytest.mark.parametrize(
    ("cron", "zone", "message"),
    [
        ("61 * * * *", "UTC", "bad minute"),
        ("0 0 30 2 *", "UTC", "--cron"),
        ("@daily", "Europe", "--timezone"),
    ],
)
def test_a_bad_schedule_is_refused(cron, zone, message):
    with pytest.raises(SentidbError, match=message):
        next_time(cron, zone, datetime.now(UTC))


def test_a_job_runs_when_due_and_catches_up_once(loaded):
    added = loaded.schedule.add("stays", "0 3 1 1 *", timezone=BERLIN)
    assert loaded.schedule.add("stays", "0  3 1 1 *", timezone=BERLIN) == added
    assert (added["next_run_at"].hour, loaded.schedule.run(once=True)) == (2, [])
    for _ in range(2):
        fall_due(loaded, "5 years")
        assert [run["version"] for run in loaded.schedule.run(once=True)] == [1]
        assert not loaded.schedule.run(once=True)
    assert loaded.schedule.list()[0]["next_run_at"] == added["next_run_at"]
    assert loaded.schedule.remove("stays")["removed"] == 1
    assert statuses(loaded) == ["published", "unchanged"]
    with pytest.raises(NotFoundError):
        loaded.schedule.remove("stays")


def test_a_failed_run_says_why_and_does_not_stop_the_others(loaded, cli):
    load(loaded, stays(5, 0), corpus="praise")
    for corpus in ("praise", "stays"):
        cli("schedule", "add", corpus, "--cron", "@yearly", "--now")
    assert "5 positive and 0 negative" in cli.fails("schedule", "run", "--once")
    assert [row["last_status"] for row in cli.json("schedule", "list")] == ["failed", "published"]
    assert cli.json("schedule", "run", "--once") == []


def test_a_new_version_retrains_the_models(loaded):
    loaded.train("stays", "pmi")
    loaded.schedule.add("stays", "@yearly", retrain=True, now=True)
    assert loaded.schedule.run(once=True)[0]["retrained"]
    fall_due(loaded)
    assert not loaded.schedule.run(once=True)[0]["retrained"]
    assert loaded.sql("select max(version) as newest from models") == [{"newest": 2}]


def test_new_reviews_are_scored_although_the_lexicon_is_unchanged(loaded):
    loaded.train("stays", "pmi")
    loaded.schedule.add("stays", "@yearly", retrain=True, now=True)
    loaded.schedule.run(once=True)
    load(loaded, [{"text": "The room was filthy.", "author": "a guest who gave no rating"}])
    fall_due(loaded)
    assert [(run["status"], run["retrained"]) for run in loaded.schedule.run(once=True)] == [("unchanged", False)]
    assert loaded.sql("select count(distinct review_id) as scored from predictions") == [{"scored": 41}]


def test_a_retraining_that_failed_is_made_up_for(loaded, monkeypatch):
    loaded.schedule.add("stays", "@yearly", retrain=True, now=True)
    monkeypatch.setattr(loaded, "retrain", lambda corpus: 1 / 0)
    (failed,) = loaded.schedule.run(once=True)
    assert (failed["status"], failed["version"]) == ("failed", 1)
    fall_due(loaded)
    retrained = []
    monkeypatch.setattr(loaded, "retrain", retrained.append)
    assert [run["status"] for run in loaded.schedule.run(once=True)] == ["unchanged"]
    assert retrained == ["stays"]


def test_a_runner_killed_in_mid_run_leaves_no_lock_and_no_half_version(loaded, cli, brake):
    with cli.start("schedule", "run") as process:
        try:
            wait_until(lambda: waiting_pids(loaded))
            assert statuses(loaded) == ["running"]
        finally:
            process.kill()
    wait_until(lambda: statuses(loaded) == ["interrupted"])
    assert not entries(loaded)
    brake.rollback()
    loaded.schedule.run(once=True)
    assert (statuses(loaded), versions(loaded)) == (["interrupted", "published"], [1])


def test_of_two_runners_only_one_runs_the_job(loaded, cli, brake):
    processes = [cli.start("schedule", "run", "--once") for _ in range(2)]
    wait_until(lambda: waiting_pids(loaded) and any(process.poll() == 0 for process in processes))
    brake.rollback()
    outputs = [process.communicate()[0] for process in processes]
    assert sorted("published" in output for output in outputs) == [False, True]
    assert statuses(loaded) == ["published"]


def test_a_runner_that_loses_the_database_reconnects(loaded, brake, monkeypatch):
    monkeypatch.setattr(runner, "POLL_SECONDS", 0.02)
    stop, runs, warnings = threading.Event(), [], []
    options = {"stop": stop, "report": runs.append, "warn": warnings.append}
    thread = threading.Thread(target=loaded.schedule.run, kwargs=options)
    thread.start()
    try:
        wait_until(lambda: waiting_pids(loaded))
        loaded.sql("select pg_terminate_backend(%s)", waiting_pids(loaded))
        wait_until(lambda: warnings)
        brake.rollback()
        wait_until(lambda: runs)
    finally:
        stop.set()
        brake.rollback()
        thread.join()
    assert statuses(loaded) == ["interrupted", "published"]


def test_old_runs_are_pruned(loaded, monkeypatch):
    monkeypatch.setattr(runner, "KEPT_RUNS", 2)
    loaded.schedule.add("stays", "@yearly")
    for _ in range(3):
        fall_due(loaded)
        loaded.schedule.run(once=True)
    assert statuses(loaded) == ["unchanged", "unchanged"]


def test_a_run_finds_the_phrases_that_a_base_has_gained(loaded):
    loaded.ingest([{"text": "The lobby was like a bus depot.", "rating": 1}], "stays", language="en", index=False)
    loaded.lexicon.recompute("stays", "base")
    query = "select polarity from opinions where expression = 'bus depot'"
    assert not loaded.sql(query)
    import_base(loaded, content=f"{BASE.strip()}\nbus depot,NOUN,-0.8\n")
    loaded.schedule.add("stays", "@yearly", now=True)
    loaded.schedule.run(once=True)
    assert [row["polarity"] < 0 for row in loaded.sql(query)] == [True]
