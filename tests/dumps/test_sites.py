"""Files in the shapes that sites and scrapers give them. Those in `files/` are model-written."""

import json
from datetime import date
from pathlib import Path

import pytest

from tests.dumps.reading import TEXTS, as_csv, read, write

FILES = Path(__file__).parent / "files"
CASES = {case["file"]: case["expect"] for case in map(json.loads, (FILES / "expected.jsonl").read_text().splitlines())}
_FOUND = """
    select
        count(*) as reviews, count(*) filter (where label = 'positive') as positive,
        count(*) filter (where label = 'negative') as negative, count(posted_at) as dated,
        count(distinct item) as items, count(title) as titles, (array_agg(text order by review_id))[1] as first_text,
        (select count(*) from sentences where corpus = %(corpus)s and label = 'negative') as negative_sentences,
        array(select lemma from tokens where corpus = %(corpus)s) as lemmas
    from reviews where corpus = %(corpus)s
"""


@pytest.fixture(scope="module")
def shared(new_warehouse):
    with new_warehouse() as warehouse:
        yield warehouse


@pytest.mark.parametrize("name", CASES)
def test_a_file_gives_what_is_expected(shared, name):
    expected = dict(CASES[name])
    shared.ingest(FILES / name, name, index=False)
    (found,) = shared.sql(_FOUND, {"corpus": name})
    assert found["first_text"].startswith(expected.pop("first_text_starts", ""))
    assert not set(found["lemmas"]) & set(expected.pop("absent_lemmas", []))
    assert {key: found[key] for key in expected} == expected


def parts(review):
    return [(review.text[part.start : part.end], part.label) for part in review.parts]


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("sections", lambda pairs: [{question: answer} for question, answer in pairs]),
        ("qa", lambda pairs: [{"question": question, "answer": answer} for question, answer in pairs]),
        ("responses", lambda pairs: [{"id": question, "text": answer, "score": 4} for question, answer in pairs]),
        ("Fragen", lambda pairs: [{"Frage": question, "Antwort": [answer]} for question, answer in pairs]),
        ("answers", dict),
    ],
)
def test_prose_in_questions_and_answers(tmp_path, name, shape):
    pairs = [("What do you like best?", TEXTS[0]), ("What do you dislike?", TEXTS[1]), ("Anything else?", TEXTS[2])]
    role = "Works as a senior clerk in a company with more than a thousand employees"
    reviews = [{"id": n, "rating": 4, "date": "2024-01-02", "role": role, name: shape(pairs)} for n in range(3)]
    found = read([write(tmp_path, "a.json", json.dumps(reviews))]).reviews
    assert list(map(parts, found)) == [list(zip(TEXTS, ("positive", "negative", None), strict=True))] * 3


def test_xml_reviews_of_sentences_and_within_products(tmp_path):
    sentence = '<sentence id="{}"><text>{}</text><Opinions><Opinion polarity="positive"/></Opinions></sentence>'
    sentences = [sentence.format(n, text) for n, text in enumerate(TEXTS)]
    reviews = (
        f'<Review rid="{len(some)}"><sentences>{"".join(some)}</sentences></Review>'
        for some in (sentences[:2], sentences[2:])
    )
    reading = read([write(tmp_path, "a.xml", f"<Reviews>{''.join(reviews)}</Reviews>")])
    assert reading.field("text") == ["\n\n".join(TEXTS[:2]), TEXTS[2]]

    review = "<review><stars>4</stars><body><![CDATA[a < b]]> &amp; c&nbsp;d</body></review>"
    products = "".join(f"<product><reviews>{review * n}</reviews><name>P{n}</name></product>" for n in (2, 0, 1))
    reading = read([write(tmp_path, "b.xml", f"<shop>{products}</shop>")])
    assert [(r.item, r.text) for r in reading.reviews] == [(item, "a < b & c&nbsp;d") for item in ("P2", "P2", "P1")]


def test_an_atom_feed(tmp_path):
    entry = (
        "<entry><updated>2024-03-04T10:00:00Z</updated><id>{0}</id><title>Hm</title><content type='text'>{1}</content>"
        "<im:rating>4</im:rating><author><name>u{0}</name></author><content type='html'>&lt;b>{1}</content></entry>"
    )
    entries = "".join(entry.format(*pair) for pair in enumerate(TEXTS))
    feed = f"<feed xmlns:im='urn:a'><title>Reviews of our app</title><author><name>S</name></author>{entries}</feed>"
    reading = read([write(tmp_path, "a.xml", feed)])
    assert [(r.text, r.stars, r.author, r.item) for r in reading.reviews] == [
        (text, 4, f"u{n}", None) for n, text in enumerate(TEXTS)
    ]


@pytest.mark.parametrize(
    "item",
    [
        {"company_name_short": "A"},
        {"hotel_name_en": "A"},
        {"Arbeitgeber": "A"},
        {"Firmenname": "A"},
        {"location": {"name": "A"}},
        {"meta": {"details": {"place": {"name": "A"}}}},
        {"subject": {"Business Name": "A"}, "user": {"location": {"name": "Bonn"}}},
    ],
)
def test_names_of_items(item):
    assert read([item | {"text": TEXTS[0]}]).field("item") == ["A"]


@pytest.mark.parametrize(
    ("key", "keys", "role"),
    [
        ("hotel_url", ["https://example.com/1", "https://example.com/2"], "item"),
        ("business_address", ["1 Road", "2 Road"], "item"),
        ("url", ["https://example.com/1", "https://example.com/2"], "item"),
        ("profile_url", ["https://example.com/1", "https://example.com/2"], "author"),
    ],
)
def test_a_name_that_runs_in_step_with_another_column(key, keys, role):
    records = [{"name": f"Name {n % 2}", key: keys[n % 2], "text": TEXTS[n % 3]} for n in range(6)]
    assert read(records).described["columns"] == {"text": "text", role: "name"}


def test_a_books_title_and_author_are_not_the_reviews():
    records = [{"title": f"Book {n}", "author": "Writer", "publisher": "Press", "review": TEXTS[n]} for n in range(3)]
    assert read(records).described["columns"] == {"text": "review", "item": "title"}


@pytest.mark.parametrize(
    ("cells", "day"),
    [
        ({"year": 2024, "month": 3}, date(2024, 3, 1)),
        ({"Jahr": "2024", "Monat": "März", "Tag": "4"}, date(2024, 3, 4)),
        ({"review_year": 2024.0, "review_month": "Mar"}, date(2024, 3, 1)),
        ({"posted": {"year": 2024, "month": 3, "day": 14}}, date(2024, 3, 14)),
        ({"date": "2 weeks ago", "scraped_at": "2024-03-15T10:00:00Z"}, date(2024, 3, 1)),
        ({"when": "Edited a month ago", "retrieval_date": "15 March 2024"}, date(2024, 2, 14)),
        ({"Datum": "vor 3 Tagen", "Exportdatum": "15.03.2024"}, date(2024, 3, 12)),
        ({"published": "yesterday", "crawled": 1710496800}, date(2024, 3, 14)),
        ({"time": "3 hours ago", "date_scraped": "2024-03-15 01:00"}, date(2024, 3, 14)),
    ],
)
def test_a_date_in_several_columns(cells, day):
    assert read([cells | {"text": TEXTS[0]}]).reviews[0].posted_at.date() == day


def test_an_age_takes_the_date_of_the_whole_export(tmp_path):
    export = {"results": [{"date": "a week ago", "text": text} for text in TEXTS], "exported_at": "2024-03-15"}
    review = read([write(tmp_path, "a.json", json.dumps(export))], date="date").reviews[0]
    assert (review.posted_at.date(), review.date_blur) == (date(2024, 3, 8), 7)


@pytest.mark.parametrize("null", ["null", "NULL", "None", "nan", "undefined", "N/A", "\\N", " - "])
def test_a_spelt_null_is_no_title(tmp_path, null):
    rows = [("title", "text"), (null, TEXTS[0]), ("Good", "null")]
    reading = read([write(tmp_path, "a.csv", as_csv(rows))])
    assert [(r.title, r.text) for r in reading.reviews] == [(None, TEXTS[0]), ("Good", "")]


NO_CONS = (
    "None so far!|I can’t think of anything at the moment|Nothing to complain about really|No real downsides.|"
    "I haven't found any yet|There was nothing we didn't like|Not many|"
    "Nothing it was perfect|Everything was perfect|No cons working here|"
    "Bisher keine|Mir fällt nichts ein|Es gibt nichts zu meckern|Keine Nachteile|Alles war super"
)
CONS = "Not all good|No parking|Nothing works|Nothing good|I did not like it|No time|Not clean|"
CONS += "Keine Pausen|Everything|Many problems"


def test_saying_that_there_are_no_cons_is_no_complaint():
    cons = [*NO_CONS.split("|"), *CONS.split("|"), "None. A great place.", "None, except that the pay is low"]
    found = [parts(review)[1:] for review in read([{"pros": "Fair pay", "cons": text} for text in cons]).reviews]
    assert found == [
        *([] for _ in NO_CONS.split("|")),
        *([(text, "negative")] for text in CONS.split("|")),
        [("A great place.", None)],
        [("except that the pay is low", "negative")],
    ]
    assert parts(read([{"pros": "There are no pros", "cons": "Low pay"}]).reviews[0]) == [("Low pay", "negative")]


def test_a_table_that_a_terminal_printed(tmp_path):
    rows = [("rating", "text"), *((4, text) for text in TEXTS)]
    lines = [f" {rating:>6} | {text}" for rating, text in rows]
    reading = read([write(tmp_path, "a.txt", "\n".join([lines[0], "--------+------", *lines[1:]]))])
    assert (reading.field("text"), reading.set_aside) == (TEXTS, [])
