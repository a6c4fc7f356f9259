import csv
import io
import subprocess
import sys

import pandas

from tests import samples

HOSTILE = "=1+1 [bold]red[/bold] \x1b[2J\x07 :smile:"


def test_the_main_job(cli, tmp_path):
    path = samples.write_jsonl(tmp_path / "reviews.jsonl", samples.reviews(40))
    preview = cli("ingest", path, "--corpus", "c", "--dry-run").stdout
    assert "text = text" in preview and "Nothing was stored" in preview
    assert cli.json("status")["corpora"] == []
    assert "40 added" in cli("ingest", path, "--corpus", "c").stdout
    assert cli.json("ingest", "-", "--corpus", "c", input=path.read_text())["already_present"] == 40
    assert "40" in cli("status").stdout
    assert cli.json("check")["ok"]
    assert 'no corpus "typo". There are: c.' in cli.fails("reanalyse", "typo")
    assert "missing.csv" in cli.fails("ingest", "missing.csv", "--corpus", "c")
    assert cli.json("delete", "c", "--external-id", "1", "--external-id", "2")["deleted"] == 2


def test_notices_that_are_left_out_are_counted(cli, tmp_path):
    for number in range(7):
        (tmp_path / f"{number}.csv").write_text(f"text,rating,date\nGood room {number}.,5,some day\n")
    said = cli("ingest", *tmp_path.glob("*.csv"), "--corpus", "c", "--no-index").stdout
    assert said.count("could not be read") == 5 and "5 of 7 notices" in said


def test_two_formats_at_once_are_refused(cli):
    for command in (("classify", "c", "Good."), ("lexicon", "diff", "c")):
        assert "Choose one of --json and --csv" in cli.fails(*command, "--json", "--csv")


def test_sql_output(cli):
    assert cli.json("sql", "select 1 as n, 2.50 as n, '100%' as share, date '2024-01-02' as day, null as nothing") == [
        {"n": 1, "n_2": 2.5, "share": "100%", "day": "2024-01-02", "nothing": None}
    ]
    assert len(cli.json("sql", "select generate_series(1, 12345)")) == 12345
    assert cli.json("sql", "-", input="create table t (n int); insert into t values (3); table t") == [{"n": 3}]
    assert cli.json("sql", "delete from t") == []
    assert cli("sql", "table t", "--csv").stdout == "n\n"
    assert "nowhere" in cli.fails("sql", "select * from nowhere")
    assert "division by zero" in cli.fails("sql", "select 1 / n from generate_series(-3, 3) as n")


def test_review_text_stays_text(warehouse, cli):
    warehouse.ingest([{"text": HOSTILE, "rating": 1}], "c")
    query = "select text, -1 as number from reviews"
    shown = cli("sql", query).stdout
    assert "[bold]red[/bold]" in shown and ":smile:" in shown and "\x1b" not in shown
    assert list(csv.reader(io.StringIO(cli("sql", query, "--csv").stdout)))[1] == ["'" + HOSTILE, "-1"]
    assert cli.json("sql", query)[0]["text"] == HOSTILE


def test_a_query_imports_nothing_heavy(cli):
    line = [sys.executable, "-X", "importtime", "-m", "sentidb", "sql", "select 1"]
    log = subprocess.run(line, env=cli.environment, capture_output=True, text=True, check=True).stderr
    imported = {entry.rpartition("|")[2].strip() for entry in log.splitlines()}
    assert not imported & {"spacy", "sklearn", "numpy", "whoosh", "alembic", "sqlalchemy", "fastapi"}


def test_data_frames_go_in_and_come_out(warehouse):
    frame = pandas.DataFrame({"text": ["A great room.", "A dirty room."], "rating": [5, None]})
    assert warehouse.ingest(frame, "c")["added"] == 2
    query = "select text, label from reviews order by review_id"
    result = warehouse.sql(query).to_pandas()
    assert list(result.text) == list(frame.text) and list(result.label.isna()) == [False, True]
    assert pandas.read_sql(query, warehouse.engine).equals(result)
    assert list(warehouse.sql(f"{query} limit 0").to_pandas().columns) == ["text", "label"]


def test_the_demo_ends_with_a_query_that_works(cli):
    shown = cli("demo").stdout
    assert all(words in shown for words in ("model-written", "comfortable", "schmutzig", "beer"))
    assert shown.index("staff") < shown.index("Complaints about “wifi” rose in Dec 2026") < shown.index("schmutzig")
    query = shown.partition('sentidb sql "')[2].partition('"')[0]
    pairs = cli.json("sql", query)
    assert pairs[0]["cmi_positive"] < 0 < pairs[-1]["cmi_positive"]
    assert cli("demo").stdout == shown


def test_the_demo_keeps_out_of_a_users_corpus(warehouse, cli):
    warehouse.ingest(samples.reviews(3), "demo")
    assert "of your own" in cli.fails("demo")
