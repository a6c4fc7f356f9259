"""Every example of docs/cookbook.md runs and finds something."""

import re
import shlex
from pathlib import Path

import pytest

from tests.questions.stays import english

COOKBOOK = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", COOKBOOK, re.DOTALL)


@pytest.fixture(scope="module")
def hotels(new_warehouse):
    """The stays, under the cookbook's names and dates."""
    reviews = [
        review
        | {
            "text": review["text"].replace("breakfast", "food"),
            "item": review["item"].replace("Harbour", "149399"),
            "date": f"2006-{int(review['date'][5:7]) + 3:02}-{review['date'][8:]}",
        }
        for review in english()
    ]
    with new_warehouse() as warehouse:
        warehouse.ingest(reviews, corpus="hotels", language="en", index=False)
        warehouse.lexicon.recompute("hotels")
        opposite = [review | {"rating": 6 - review["rating"]} for review in reviews]
        warehouse.ingest(opposite, corpus="kitchen", language="en", index=False)
        yield warehouse


@pytest.mark.parametrize("query", blocks("sql"), ids=range(len(blocks("sql"))))
def test_the_sql(hotels, query):
    rows = hotels.sql(query)
    assert rows
    assert None not in rows[0].values()


def test_the_commands(hotels, command_on):
    commands = re.findall(r"^    sentidb (.*)$", COOKBOOK, re.MULTILINE)
    assert commands
    for command in commands:
        assert command_on(hotels).json(*shlex.split(command)), command


def test_the_python(hotels, monkeypatch):
    monkeypatch.setenv("SENTIDB_URL", hotels.database.url)
    (code,) = blocks("python")
    names = {}
    exec(code, names)
    assert names["sentences"][0]["text"] == "The food was terrible."
