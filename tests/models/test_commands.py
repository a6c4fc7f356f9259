import csv
import io

import pytest

from sentidb.models import classifying
from tests.models.guests import load, reviews
from tests.samples import write_jsonl

GOOD, BAD = "The room was lovely and the bed was clean.", "The room was dirty and the pool was awful."


@pytest.fixture(scope="module")
def sentidb(trained, command_on):
    return command_on(trained)


def test_classify_a_text(sentidb):
    (row,) = sentidb.json("classify", "en", BAD)
    assert (row["label"], row["model"]) == ("negative", "ngram-binary-1")
    assert row["score"] < 0
    assert row["evidence"][0].keys() == {"kind", "text", "weight", "field", "start", "end"}
    shown = sentidb("classify", "de", "Das Zimmer war schön.", "--method", "pmi").stdout
    assert shown.startswith("positive (score +")
    assert "schön" in shown


def test_classify_each_line_of_standard_input(sentidb):
    rows = sentidb.json("classify", "en", input=f"{GOOD}\n\n{BAD}\n")
    assert [(row["line"], row["label"]) for row in rows] == [(1, "positive"), (2, None), (3, "negative")]
    assert sentidb("classify", "en", "-", input="Xqzt").stdout.startswith("No evidence")


def test_classify_a_file(sentidb, tmp_path):
    path = write_jsonl(tmp_path / "new.jsonl", [{"id": "a", "text": GOOD}, {"id": "b", "text": BAD}])
    rows = sentidb.json("classify", "en", "--file", path)
    assert [(row["id"], row["label"]) for row in rows] == [("a", "positive"), ("b", "negative")]
    table = sentidb("classify", "en", "--file", "-", "--csv", input=path.read_text()).stdout
    assert [(row["text"], row["label"]) for row in csv.DictReader(io.StringIO(table))] == [
        (GOOD, "positive"),
        (BAD, "negative"),
    ]


def test_many_batches_give_the_results_of_one_in_their_order(trained, monkeypatch):
    texts = [review["text"] for review in reviews(60, seed=2)]
    whole = trained.classify("en", texts)
    monkeypatch.setenv("SENTIDB_WORKERS", "2")
    monkeypatch.setattr(classifying, "_BATCH_CHARACTERS", 1000)
    monkeypatch.setattr(classifying, "_CHARACTERS_FOR_WORKERS", 0)
    assert trained.classify("en", texts) == whole


def test_evaluate(sentidb, trained):
    result = sentidb.json("evaluate", "en", "--method", "rmi", "--leave-one-out", "--words", "all")
    assert result["n"] == 160
    assert result["accuracy"] == trained.evaluate("en", "rmi", leave_one_out=True, words="all")["accuracy"]
    shown = sentidb("evaluate", "en", "--task", "stars", "--test", "en-test").stdout
    for line in ("95% interval", "majority baseline  20.0%", "macro F1", "mean error", "is \\ taken for"):
        assert line in shown


def test_train_and_list(scratch, corpus, command_on):
    sentidb = command_on(scratch)
    load(scratch, corpus, reviews(30))
    untrained = sentidb("classify", corpus, GOOD)
    assert untrained.stdout.startswith("positive")
    assert "has no model, so the method opinions judged" in untrained.stderr
    shown = sentidb("train", corpus, "--method", "pmi").stdout
    assert "Trained pmi-binary-1 on 24 texts" in shown
    assert "Scored 30 reviews" in shown
    assert [row["model"] for row in sentidb.json("retrain", corpus)] == ["pmi-binary-2"]
    assert "pmi-binary-2" in sentidb("models", corpus).stdout
