import re
from html.parser import HTMLParser

import pytest
from fastapi.testclient import TestClient

from sentidb.errors import SentidbError
from sentidb.topics import causes
from sentidb.web.app import create_app
from tests.findings.guests import LIFT, guests, load, saying

MARKUP = '<script>alert("x")</script><img src=x onerror=alert(1)>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)
        self.text = re.sub(r"\s+", " ", self.text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def stays(new_warehouse):
    with new_warehouse() as warehouse:
        late = saying(LIFT, guests(40, [6], seed=1, level=2))
        load(warehouse, guests(300) + late + guests(120, seed=2, item=MARKUP))
        yield warehouse


def test_the_report_says_what_the_questions_answer(stays, command_on, tmp_path):
    path = tmp_path / "alpha.html"
    result = command_on(stays).json("report", "stays", path, "--item", "Alpha")
    text = Page(path.read_text(encoding="utf-8")).text
    staff = next(row for row in stays.drivers("stays", item="Alpha") if row["aspect"] == "staff")
    assert result["reviews"] == 340 and all(sentence in text for sentence in result["summary"])
    for claim in (
        "Ratings have fallen",
        f"Criticised in {staff['complaints']} reviews",
        "The staff were rude",
        "praise for “breakfast”",
        "Complaints about “elevator” rose in Jun 2024: 40 of 90 reviews (44%), against none before.",
        "Complaints about “elevator” are more common than for its rivals.",
        "association",
    ):
        assert claim in text
    assert "parking" not in text


def test_a_cause_is_said_once_whatever_it_is_called(stays):
    leaks = ["This mug leaked.", "The lid leaked.", "It leaked."]
    records = guests(120) + saying(leaks, guests(30, seed=1, level=2))
    records += saying(["The lid broke.", "The seal is terrible."], guests(20, seed=2, level=2))
    records += saying(["This mug broke.", "It broke."], guests(10, seed=3, level=2))
    load(stays, records, "mugs")
    german = [record | {"text": "Der Becher ist undicht."} for record in guests(10, seed=4, level=1.5)]
    stays.ingest(german, "mugs", language="de", index=False)
    text = Page(stays.report_html("mugs")).text
    assert "leaksCriticised in 40 reviews" in text and "lidCriticised in 20 reviews" in text
    assert "defectsCriticised in 10 reviews" in text and "as a whole" not in text
    assert stays.topics("mugs") == []

    stays.set_topic("mugs", "top", ["lid"])
    text = Page(stays.report_html("mugs")).text
    assert "topCriticised in 20 reviews" in text and "leaksCriticised in 30 reviews" in text


def test_an_expression_may_name_a_cause_with_one_aspect_only(stays):
    said = ["The paint is peeling.", "The colour faded.", "The coating is poor."]
    records = guests(100) + saying(["The mug is great."], guests(40, seed=2))
    records += saying(said, guests(30, seed=1, level=2)) + saying(["The taste faded."], guests(6, seed=3))
    load(stays, records, "paint")
    assert "coatingCriticised in 30" in Page(stays.report_html("paint")).text


def test_a_part_that_is_pointed_at_is_not_the_whole(stays):
    app = guests(100) + saying(["This app is great."], guests(100, seed=2))
    load(stays, app + saying(["This update is terrible."], guests(40, seed=1, level=2)), "app")
    assert "updateCriticised in 40" in Page(stays.report_html("app")).text


def test_an_items_own_name_is_no_complaint_beside_its_rivals(stays):
    own = saying(["We hated the Hilton. The pool was awful."], guests(40, seed=1, level=2))
    load(stays, guests(100) + own + guests(200, seed=2, item="Beta"), "chain")
    text = Page(stays.report_html("chain", item="Alpha")).text
    assert "Complaints about “pool” are more common than for its rivals." in text


def test_what_divides_reviewers_is_no_strength(stays):
    liked, disliked = guests(60, seed=1, level=4.5), guests(60, seed=2, level=2)
    load(
        stays, guests(100) + saying(["The pool was great."], liked) + saying(["The pool was awful."], disliked), "pool"
    )
    costs, strengths = Page(stays.report_html("pool")).text.split("Strengths")
    assert "poolCriticised in 60" in costs and "pool" not in strengths


def test_a_cost_says_that_it_counts_only_rated_reviews(stays):
    rated = guests(100) + saying(["The pool was dirty."], guests(20, seed=1, level=2))
    unrated = saying(["The pool was dirty."], guests(30, seed=2, rating=None))
    load(stays, rated + unrated, "partly rated")
    text = Page(stays.report_html("partly rated")).text
    assert "Criticised in 20 rated reviews (17%)" in text and "dirty (50)" in text


@pytest.mark.parametrize("columns", [{}, {"rating": None}])
def test_a_cause_in_which_nothing_recurs_is_left_out(stays, columns):
    foods = "soup salad sandwich burger taco sauce dessert stew gravy burrito salsa chowder"
    faults = "awful terrible horrible disgusting dreadful bad poor nasty disappointing lousy mediocre appalling"
    said = [f"The {food} was {fault}." for food, fault in zip(foods.split(), faults.split(), strict=True)]
    plain = [record | {"text": "We came by train."} for record in guests(124, level=4.5, **columns)]
    complaining = saying(said, [record | {"rating": record["rating"] and 1} for record in plain[:24]])
    load(stays, plain[24:] + complaining, f"dishes {len(columns)}")
    assert "Criticised in" not in Page(stays.report_html(f"dishes {len(columns)}")).text


def test_a_large_corpus_has_causes_though_its_languages_take_turns(stays, monkeypatch):
    texts = [("The elevator was broken.", "en"), ("Der Aufzug war leider kaputt.", "de")]
    records = [
        record | dict(zip(("text", "language"), texts[n % 2], strict=True)) for n, record in enumerate(guests(80))
    ]
    stays.ingest(records, "turns", index=False)
    monkeypatch.setattr(causes, "MOST_TOKENS", 130)
    assert "Criticised in 80 reviews" in Page(stays.report_html("turns")).text


def test_the_page_stands_alone_and_users_text_stays_text(stays):
    load(stays, saying([f"The {MARKUP} pool was dirty."], guests(8, item="{{ 7 * 7 }}")), MARKUP)
    for html in (stays.report_html("stays"), stays.report_html("stays", item=MARKUP), stays.report_html(MARKUP)):
        page = Page(html)
        assert MARKUP in page.text
        assert not page.tags & {"script", "img", "link", "iframe"} and not page.attributes & {"src", "href", "onerror"}


@pytest.mark.parametrize(
    ("records", "admission"),
    [
        (guests(1), "With 1 review, there is too little to tell"),
        ([{"text": record["text"]} for record in guests(40)], "have no stars"),
        ([record | {"text": "We came by train."} for record in guests(40)], "no complaint clearly goes with"),
    ],
)
def test_it_says_when_there_is_too_little_to_tell(stays, records, admission):
    load(stays, records, admission)
    text = Page(stays.report_html(admission)).text
    assert text.count(admission) > 2 and "costliest" not in text


def test_without_ratings_the_summary_has_the_commonest_complaints(stays):
    load(stays, [{"text": record["text"]} for record in guests(200)], "no stars")
    assert "The commonest complaints are about" in stays.report_html("no stars")


def test_reviews_that_were_not_analysed_get_no_all_clear(stays):
    stays.ingest([{"text": f"La chambre {n} était sale.", "rating": 1} for n in range(40)], "french", language="fr")
    page = stays.report_html("french")
    assert "None of these reviews is in a language that is analysed" in page and "stands out" not in page


def test_the_title_names_the_slice(stays):
    page = stays.report_html("stays", item="Alpha", since="2024-02", stars="2..", criticises="beds")
    assert "<h1>stays · Alpha · since 2024-02 · 2 to 5 stars · criticises bed</h1>" in page


def test_it_writes_over_nothing_but_a_page(stays, tmp_path):
    (export := tmp_path / "reviews.csv").write_text("kept")
    with pytest.raises(SentidbError, match=r"\.html"):
        stays.report("stays", export)
    with pytest.raises(SentidbError, match="nothing to report"):
        stays.report("stays", tmp_path / "none.html", period="2020")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_the_route_gives_the_same_page(stays):
    client = TestClient(create_app(stays), base_url="http://127.0.0.1")
    response = client.get("/api/corpora/stays/report", params={"item": "Alpha"})
    assert response.headers["content-type"].startswith("text/html")
    assert response.text == stays.report_html("stays", item="Alpha")
