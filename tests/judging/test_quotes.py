"""Whatever shows a reviewer's words shows them clean, and the stored review stays as it came."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.errors import NotFoundError, SentidbError
from sentidb.text.analyser import analyser
from sentidb.text.analysis import Passage
from sentidb.text.cleaning import clean, clean_offsets, clean_with_cuts
from tests.findings.guests import guests

DIRTY = "The [b]cafÃ©[/b] of this B&amp;B_x000D_ was <i>filthy</i> again."
CLEAN = "The café of this B&B was filthy again."
WHOLE = f"We came by train.<br />{DIRTY}"


@pytest.fixture(scope="module")
def hotel(shared_warehouse):
    outbreak = [
        review | {"text": WHOLE.replace("train", f"train {number}"), "rating": 1}
        for number, review in enumerate(guests(12, [6], seed=1))
    ]
    shared_warehouse.ingest(guests(180) + outbreak, "quoted")
    return shared_warehouse


def test_each_question_quotes_as_search_does(hotel):
    answers = [
        hotel.search("quoted", "café")["hits"],
        hotel.quotes("quoted", "café"),
        hotel.concordance("quoted", "café"),
        hotel.sql("select text from quotes('quoted', 'café')"),
        hotel.sql("select quote as text from emerging('quoted') where quote not like 'We came%'"),
    ]
    assert [{row["text"] for row in rows} for rows in answers] == [{CLEAN}] * 5
    assert "café" in hotel.quotes("quoted", "café")[0]["forms"]


def test_the_report_quotes_clean_text(hotel):
    page = html.unescape(hotel.report_html("quoted"))
    assert "café of this B&B" in page
    assert not [dirt for dirt in ("[b]", "Ã", "&amp;", "_x000D_", "<i>") if dirt in page]


def test_a_whole_review_is_clean_and_its_opinions_still_point_at_their_clauses(hotel):
    stored = hotel.sql("select review_id, text from reviews where corpus = 'quoted' and text like '%train 3.%'")[0]
    assert DIRTY in stored["text"]
    (review,) = hotel.reviews("quoted", review_ids=[stored["review_id"]])
    assert review["text"].split("\n")[0] == "We came by train 3."
    opinion = review["opinions"][0]
    assert review["text"][opinion["start"] : opinion["end"]].split() == CLEAN.split()


@given(st.lists(st.sampled_from(["bed", " ", ". ", "&amp;", "&#39;", "<br />", "[b]", "Ã©", "\u200b", "\x07", "So"])))
def test_sentences_know_their_clean_text(pieces):
    text = "".join(pieces)
    sentences = analyser("en").tokenize([Passage("A &lt; B"), Passage(text)]).sentences
    moved = clean_offsets(clean_with_cuts(text)[1])
    for number, (start, end) in list(enumerate(zip(sentences.start, sentences.end, strict=True)))[1:]:
        assert sentences.cleaned.get(number, text[start:end]).strip("\u200b") == clean(text)[moved(start) : moved(end)]


def test_an_expression_is_quoted_in_any_inflection(inn):
    inn.load("The lift was not working.", "The working hours are long.")
    assert [row["text"] for row in inn.warehouse.quotes(inn.name, "not working")] == ["The lift was not working."]


def test_a_misspelt_aspect_is_an_error_and_an_empty_slice_is_none(hotel):
    for ask in (hotel.expressions, hotel.quotes, lambda corpus, name: hotel.aspects(corpus, only=name)):
        with pytest.raises(NotFoundError, match='The nearest: "breakfast"'):
            ask("quoted", "breakfast rom")
    assert hotel.expressions("quoted", "breakfast", since="2030") == []


def test_a_report_prefers_complaints_that_their_stars_bear_out(inn):
    said = [("tacky", 5)] * 6 + [("dismal", 1), ("cramped", 2)] * 2
    inn.load(*({"text": f"The room was {word}.", "rating": stars} for word, stars in said))
    page = inn.warehouse.report_html(inn.name)
    assert "The room was dismal." in page
    assert "The room was tacky." not in page.partition("The room was dismal.")[0]


def test_sql_refuses_an_unknown_kind_of_opinion(hotel):
    with pytest.raises(SentidbError, match='praise or criticism, not "complaint"'):
        hotel.sql("select * from quotes('quoted', 'café', opinion => 'complaint')")
