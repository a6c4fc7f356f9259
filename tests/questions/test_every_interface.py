"""Each declared question gives the same rows through Python, SQL, the command line and HTTP."""

import inspect

import orjson
import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import sentidb
from sentidb import SentidbError
from sentidb.cli.common import close_warehouses
from sentidb.cli.main import app
from sentidb.questions.catalogue import QUESTIONS
from sentidb.questions.parameters import REQUIRED
from sentidb.rows import to_json
from sentidb.web.app import create_app

# A value for every parameter that a question needs. A new one of these belongs here.
NEEDED = {"word": "rooms", "about": "breakfast", "lemma": "dirty", "query": "room", "other": "stays", "review_id": 1}
SLICE = {"item": ["Harbour", "Park"], "since": "2024-W05", "where": ["trip=Business"], "stars": "1..4"}
FURTHER = [
    ("aspects", {"by": "item", "count": 2}),
    ("aspects", {"by": "trip", "only": "Rooms"}),
    ("words", {"by": "quarter", "count": 3, "pos": "adj,noun"}),
    ("trend", {"word": "terrace", "by": "trip"}),
    ("trend", {"word": "front desk"}),
    ("trend", {"word": "breakfast", "opinion": "criticism", "by": "item"}),
    ("trend", {"query": "rude OR dirty", "language": "en"}),
    ("fields", {"field": "trip"}),
    ("compare", {"period": "2024-Q2", "previous": True}),
    ("compare_aspects", {"item": ["Harbour"], "against_item": ["Park", "Station"]}),
    ("collocates", {"query": "room", "given": "room OR staff"}),
]


def cases():
    for name, question in QUESTIONS.items():
        needed = {key: NEEDED[key] for key, each in question.parameters.items() if each.default is REQUIRED}
        if "against" not in question.parameters:
            yield name, needed
        if "where" in question.parameters:
            yield name, needed | SLICE
    yield from FURTHER


@pytest.fixture(scope="module")
def http(stays):
    with TestClient(create_app(stays), base_url="http://localhost/api/corpora/stays/") as client:
        yield client


def from_command(stays, question, given):
    line = [*question.command.split(), "stays", "--json"]
    for name, value in given.items():
        parameter, flag = question.parameters[name], "--" + name.replace("_", "-")
        for each in value if isinstance(value, list) else [value]:
            is_argument = parameter.default is REQUIRED or parameter.help.argument
            line += [str(each)] if is_argument else [flag] if each is True else [flag, str(each)]
    environment = {"SENTIDB_URL": stays.database.url, "SENTIDB_HOME": str(stays.home)}
    try:
        return orjson.loads(CliRunner().invoke(app, line, env=environment, catch_exceptions=False).stdout)
    finally:
        close_warehouses()


def as_json(value):
    return orjson.loads(to_json(value))


@pytest.mark.parametrize(("name", "given"), list(cases()), ids=str)
def test_the_same_rows_through_each_interface(stays, http, name, given):
    question = QUESTIONS[name]
    rows, result = stays.ask(name, "stays", **given), getattr(stays, name)("stays", **given)
    assert as_json(result) == as_json(question.result(rows) if question.result else rows)
    assert from_command(stays, question, given) == as_json(result)

    in_url = {question.parameters[key].help.in_url or key: value for key, value in given.items()}
    table = http.get(question.route, params=in_url).raise_for_status().json()
    assert (table["rows"], table["sql"], table["cut"]) == (as_json(rows[:100]), rows.sql, rows.cut)
    assert rows or (name, given) not in FURTHER
    assert rows.sql is None if "query" in given and name != "trend" else stays.sql(rows.sql) == rows


@pytest.mark.parametrize("name", ["aspects", "compare_aspects", "quotes", "phrases", "word_map", "word_pairs"])
def test_sql_has_the_same_default_count(stays, name):
    (row,) = stays.sql("select pg_get_function_arguments(%s::regproc) as arguments", [f"sentidb.{name}"])
    assert f"top integer DEFAULT {QUESTIONS[name].parameters['count'].default}," in row["arguments"]


def test_an_error_spells_the_parameter_as_its_interface_does(stays, http, command_on):
    with pytest.raises(SentidbError, match=r'^against_since must be a date .*"\{soon\}"'):
        stays.compare("stays", item="Park", against_since="{soon}")
    assert "--against-since must be" in command_on(stays).fails("compare", "stays", "--against-since", "soon")
    assert http.get("quotes?word=").json()["error"].startswith("word")
    assert http.get("words?period=2023&period=2024").json()["error"] == "period takes one value."
    with pytest.raises(SentidbError, match=r"no parameter hotel\. There are: count, .* item"):
        stays.aspects("stays", hotel="Park")


def test_a_list_that_is_cut_says_so(stays, http, command_on):
    everything = stays.aspects("stays", count=1000)
    assert [stays.aspects("stays", count=len(everything) - less).cut for less in (0, 1)] == [False, True]
    assert stays.words("stays", limit=1).cut
    assert "There are more" in command_on(stays)("items", "stays", "-n", 1).stderr
    pages = [http.get(f"items?limit=2&offset={offset}").json() for offset in (0, 2)]
    assert [page["next_offset"] for page in pages] == [2, None]


def test_a_verb_shows_its_parameters(stays):
    assert list(inspect.signature(stays.quotes).parameters)[:3] == ["corpus", "about", "within"]
    assert "criticises: Only reviews" in stays.quotes.__doc__


@pytest.mark.own_server
def test_a_read_only_role_can_ask_what_sql_answers(stays):
    with sentidb.connect(stays.url(read_only=True), home=stays.home) as reader:
        for name, given in cases():
            if "query" not in given and given.get("word") != "front desk":
                assert reader.ask(name, "stays", **given) == stays.ask(name, "stays", **given), name
