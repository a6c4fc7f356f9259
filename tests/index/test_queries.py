"""What each kind of query finds and marks."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentidb
from sentidb.errors import NotFoundError, ParameterError, SentidbError
from sentidb.index.answering import resolving

ENGLISH = [
    ("The room was not clean.", 1, "2023-12-31T23:30:00"),
    ("The room was clean.", 5, "2024-01-01"),
    ("Small ROOMS with a tiny bathroom.", 2, "2024-02-29"),
    ("The front desk wasn’t helpful at check-in.", 1, "2024-06-01"),
    ("Tea &amp; <b>coffee</b> 😀 in the caf&eacute; were good.", 4, None),
    ("A big dirty bed \x1b[31m and [bold]noise[/bold] :(", 3, None),
]
GERMAN = ["Das Zimmer ist schön.", "Wir waren schon da.", "Es gab kein Frühstück."]


@pytest.fixture(scope="module")
def inn(new_warehouse):
    with new_warehouse() as warehouse:
        records = [
            {"text": text, "rating": rating, "date": date, "item": 'The "Old" Inn' if rating > 3 else "B-1"}
            for text, rating, date in ENGLISH
        ]
        warehouse.ingest(records, "inn", language="en")
        warehouse.ingest([{"text": text} for text in GERMAN], "inn", language="de")
        yield warehouse


def marked(warehouse, query, **options):
    hits = warehouse.search("inn", query, **options)["hits"]
    return sorted("|".join(hit["text"][start:end] for start, end in hit["highlights"]) for hit in hits)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("room", ["ROOMS", "room", "room"]),
        ("Rooms", ["ROOMS", "room", "room"]),
        ("form:rooms", ["ROOMS"]),
        ("lemma:be/AUX -room -desk", ["were"]),
        ("bathrooms OR dirtiest OR bigger", ["bathroom", "big|dirty"]),
        ('"not clean"', ["not clean"]),
        ("“was clean”", ["was clean"]),
        ('"was clean"~2', ["was clean", "was not clean"]),
        ('"clean was"~2', []),
        ("clean NEAR/2 room", ["room was clean"]),
        ('(small OR big) NEAR "tiny bathroom"', ["Small ROOMS with a tiny bathroom"]),
        ("clean NOT not", ["clean"]),
        ("not clean", ["not|clean"]),
        ("wasn't", ["was not", "wasn’t"]),
        ('"not helpful at check-in"', ["n’t helpful at check-in"]),
        ("bath*", ["bathroom"]),
        ('"front de*"', ["front desk"]),
        ("pair:tiny/bathroom", ["tiny|bathroom"]),
        ('pair:"dirty beds"', ["dirty|bed"]),
        ("pair:small/bathroom", []),
        ("cafe\u0301 coffee", ["coffee|café"]),
        ('"tea & coffee"', ["Tea & coffee"]),
        ('":("', [":("]),
        ("schön", ["schön"]),
        ("SCHON", ["schon"]),
        ('"kein Frühstück"', ["kein Frühstück"]),
        ("room label:Positive", ["room"]),
        (r'clean item:"The \"Old\" Inn"', ["clean"]),
        ("room item:B-1", ["ROOMS", "room"]),
        ("room item:B", []),
        ("room date:2023", ["room"]),
        ("room date:2024-02", ["ROOMS"]),
        ("room date:2024-Q1", ["ROOMS", "room"]),
        ("(room OR coffee) date:..2024-01-01", ["room", "room"]),
        ("(desk OR coffee) date:2024..", ["desk"]),
    ],
)
def test_a_query_finds_and_marks(inn, query, expected):
    assert marked(inn, query) == expected


def test_a_condition_narrows_the_hits_and_is_marked(inn):
    assert marked(inn, "room", given="tiny") == ["ROOMS|tiny"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (" ", "is needed"),
        ("NOT OR x", 'missing before "OR"'),
        ("room AND", "missing at the end"),
        ("(room", "not closed"),
        ("room)", 'has no "\\("'),
        ('"front desk', "quotation mark"),
        ('""', "nothing between"),
        ("*", "only end a word"),
        ("*ing", "only end a word"),
        ("room~2", "after a phrase"),
        ('"a b"~99', "from 1 to 50"),
        ("a NEAR b NEAR c", "two things"),
        ("a NEAR label:positive", "NEAR joins words"),
        ("lemma:", "right after"),
        ("stars:5", 'no field "stars"'),
        ("label:happy", "not a label"),
        ("date:2024-02-30", "not a date"),
        ("date:2024..2023", "ends before"),
        ("pair:small", "one adjective and one noun"),
        ("a\0b", "not text"),
        ("(" * 500 + "a", "20 deep"),
        ("a" * 3000, "2,000 characters"),
        (" ".join(f"w{number}" for number in range(300)), "200 different words"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_query_gets_a_short_message(inn, query, reason):
    with pytest.raises(SentidbError, match=reason) as raised:
        inn.search("inn", query)
    assert len(str(raised.value)) < 200


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'()"*:~/-. \\', "AND", "OR", "NOT", "NEAR", "room", "pair", "date", "2"])))
def test_any_text_is_answered_or_refused(inn, pieces):
    try:
        assert 0 <= inn.search("inn", "".join(pieces))["sentences"] <= len(ENGLISH + GERMAN)
    except SentidbError as error:
        assert type(error) in (SentidbError, ParameterError)


def test_a_prefix_may_stand_for_only_so_many_words(inn, monkeypatch):
    monkeypatch.setattr(resolving, "MOST_EXPANSIONS", 2)
    assert marked(inn, "roo*") == ["ROOMS", "room", "room"]
    with pytest.raises(SentidbError, match=r'"b\*" takes it past'):
        inn.search("inn", "b*")


def test_an_unknown_corpus_is_named(inn):
    for verb in (inn.search, inn.collocates, inn.concordance):
        with pytest.raises(NotFoundError, match='no corpus "in"'):
            verb("in", "room")


def test_scores_are_null_without_both_classes(inn):
    found = inn.search("inn", "Zimmer")
    assert (found["sentences"], found["unrated"], found["pmi_positive"]) == (1, 1, None)


def test_a_sample_is_repeatable_and_follows_its_seed(stays):
    def drawn(**options):
        return stays.search("stays", "the", sample=True, limit=40, **options)["hits"]

    first = drawn()
    stays.reindex("stays")
    assert first == drawn() != drawn(seed=1)
    assert len({hit["review_id"] for hit in first}) > 25


def test_the_best_hit_has_the_most_matches(stays):
    assert len(stays.search("stays", "dirty", limit=1)["hits"][0]["highlights"]) == 2


def test_collocates_differ_by_label(warehouse):
    texts = {
        5: ["The coffee was hot.", "The bed was soft."],
        1: ["The coffee was cold.", "The bed was hard."],
    }
    warehouse.ingest([{"text": text, "rating": r} for r in texts for text in texts[r] * 5], "cafe", language="en")
    rows = warehouse.collocates("cafe", "coffee")
    assert [(row["label"], row["lemma"], row["sentences"]) for row in rows] == [
        ("positive", "hot", 5),
        ("negative", "cold", 5),
    ]
    assert warehouse.collocates("cafe", "coffee", pos="noun") == []


def test_a_concordance_lists_a_lemma_or_a_pair(inn):
    rows = inn.concordance("inn", "Clean")
    assert {row["text"]: row["negated"] for row in rows} == {ENGLISH[0][0]: True, ENGLISH[1][0]: False}
    assert [row["text"] for row in inn.concordance("inn", "clean", "room", label="negative")] == [ENGLISH[0][0]]
    assert len(inn.concordance("inn", "room", limit=2)) == 2
    assert inn.sql(rows.sql) == rows


@pytest.mark.own_server
def test_a_read_only_role_can_use_the_concordances(inn):
    with sentidb.connect(inn.url(read_only=True), home=inn.home) as reader:
        assert reader.concordance("inn", "room") == inn.concordance("inn", "room")
        assert len(reader.concordance("inn", "clean", "room")) == 2


def test_the_commands(inn, command_on):
    cli = command_on(inn)
    found = cli.json("search", "inn", "clean", "--given", "room")
    assert found["hits"][0]["date"] == "2024-01-01"
    assert found["cmi_positive"] == inn.search("inn", "clean", given="room")["cmi_positive"]
    shown = cli("search", "inn", "dirty OR Zimmer").stdout
    assert "[dirty]" in shown and "[bold]noise[/bold]" in shown and "\x1b" not in shown
    assert "quotation mark" in cli.fails("search", "inn", '"front')
    assert cli.json("collocates", "inn", "room") == inn.collocates("inn", "room")
    assert ENGLISH[2][0] in cli("concordance", "inn", "tiny", "bathroom").stdout
    assert cli.json("reindex") == [{"corpus": "inn", "sentences": len(ENGLISH + GERMAN)}]


def test_a_search_does_not_import_spacy(inn, command_on):
    script = "import sentidb, sys; sentidb.connect().search('inn', 'rooms'); sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], env=command_on(inn).environment).returncode == 0
