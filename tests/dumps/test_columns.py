import json

import pytest

from sentidb.dumps.records import Part
from sentidb.errors import SentidbError
from tests.dumps.reading import TEXTS, as_csv, as_json_lines, read, write

VALUES = {
    "text": TEXTS,
    "liked": TEXTS,
    "disliked": TEXTS[::-1],
    "title": ["Good buy", "Never again", "So so"],
    "rating": ["5", "1", "3"],
    "label": ["1", "0", "1"],
    "item": ["B01", "B01", "B02"],
    "author": ["ann", "bob", "eve"],
    "date": ["2024-03-14", "2024-01-02", "2023-07-08"],
    "id": ["r7", "r8", "r9"],
    # Decoys
    "prose": [f"Thank you for telling us, {name}. We will look into it at once." for name in "ABC"],
    "number": ["2", "4", "5"],
    "mean": ["4.3", "4.3", "3.9"],
    "flag": ["0", "1", "1"],
    "day": ["2022-01-01", "2022-02-01", "2022-03-01"],
    "word": ["x1", "x2", "x3"],
}
DECOYS = ("prose", "number", "mean", "flag", "day", "word")
EXPORTS = {
    "Yelp": "review_id=id,user_id=author,business_id=item,stars=rating,useful=number,funny=flag,text=text,date=date",
    "Trustpilot": "Review Id=id,Review Created (UTC)=date,Review Username=author,Review Title=title,"
    "Review Content=text,Review Stars=rating,Company Response=prose,Company Reply Date (UTC)=day",
    "Trustpilot API": "id=id,consumer.displayName=author,consumer.numberOfReviews=number,title=title,"
    "text=text,"
    "rating=rating,dates.publishedDate=date,dates.experiencedDate=day,reply.message=prose",
    "IMDB": "review=text,sentiment=label",
    "Amazon 2015": "customer_id=author,review_id=id,product_id=item,product_parent=word,product_title=prose,"
    "star_rating=rating,helpful_votes=number,review_headline=title,review_body=text,review_date=date",
    "Amazon 2023": "rating=rating,title=title,text=text,asin=item,parent_asin=word,user_id=author,timestamp=date",
    "Amazon books": "Id=id,Title=word,User_id=author,review/score=rating,review/time=date,"
    "review/summary=title,review/text=text",
    "App Store feed": "author.name.label=author,updated.label=date,im:rating.label=rating,id.label=id,"
    "title.label=title,content.label=text,im:voteSum.label=number",
    "App Store": "date=date,review=text,rating=rating,isEdited=flag,userName=author,title=title,"
    "developerResponse.body=prose",
    "Play Console": "Package Name=item,Review Submit Date and Time=date,Review Last Update Date and Time=day,"
    "Star Rating=rating,Review Title=title,Review Text=text,Developer Reply Text=prose",
    "Google Maps": "place_id=item,rating=mean,reviews=number,author_title=author,review_text=text,"
    "owner_answer=prose,review_rating=rating,review_datetime_utc=date,review_id=id",
    "Airbnb": "listing_id=item,id=id,date=date,reviewer_id=author,reviewer_name=word,comments=text",
    "Steam": "app_id=item,app_name=word,recommendationid=id,author.steamid=author,review=text,voted_up=label,"
    "timestamp_created=date,timestamp_updated=day,weighted_vote_score=mean,votes_up=number",
    "Clothing": "Clothing ID=item,Age=number,Title=title,Review Text=text,Rating=rating,Recommended IND=flag,"
    "Positive Feedback Count=number,Class Name=word",
    "Datafiniti": "id=word,dateAdded=day,name=prose,asins=item,reviews.date=date,reviews.dateSeen=day,"
    "reviews.doRecommend=flag,reviews.id=id,reviews.rating=rating,reviews.text=text,reviews.title=title,"
    "reviews.username=author,reviews.userCity=word",
    "Glassdoor": "firm=item,date_review=date,job_title=word,overall_rating=rating,work_life_balance=number,"
    "headline=title,pros=liked,cons=disliked",
    "Booking": "Guest name=author,Review date=date,Review title=title,Positive review=liked,"
    "Negative review=disliked,Review score=rating,Staff=number,Property reply=prose",
    "sub-ratings": "rating_service=number,rating=rating,rating_value=number,avg_rating=mean,review=text,"
    "review_en=prose,Text (translated)=prose",
    "only sub-ratings": "food_rating=number,service_rating=number,product_rating=mean,comment=text",
    "Shop": "Artikelnummer=item,Artikelname=word,Kunde=author,Datum=date,Sterne=rating,Überschrift=title,"
    "Bewertungstext=text,Antwort des Händlers=prose,Bestelldatum=day",
    "Shop with Bewertung as text": "Produkt=item,Bewertung=text,Anzahl Sterne=rating,Erstellt am=date",
    "Shop with Bewertung as rating": "Hotel=item,Gesamtbewertung=rating,Bewertung Sauberkeit=number,"
    "Durchschnittsbewertung=mean,Kommentar=text,Übersetzung=prose,Verfasser=author,Bewertungsdatum=date",
    "Portal": "Titel=title,Vorteile=liked,Nachteile=disliked,Fazit=text,Wertung=rating",
    "survey": "What did you think of your purchase?=text,Q2=rating,Submitted=date",
    "JTL": "kBewertung=id,kArtikel=item,kKunde=author,cTitel=title,cText=text,nHilfreich=number,nSterne=rating,"
    "dDatum=date,cAntwort=prose",
    "OXID": "OXID=id,OXOBJECTID=item,OXTEXT=text,OXUSERID=author,OXCREATE=date,OXRATING=rating,OXTIMESTAMP=day",
    "Shopware": "articleID=item,name=author,headline=title,comment=text,points=rating,datum=date,answer=prose",
    "software portal": "Date=date,Star Rating=rating,What do you like best?=liked,What do you dislike?=disliked",
    "employer portal": "Gesamtscore=rating,Gut am Arbeitgeber finde ich=liked,"
    "Schlecht am Arbeitgeber finde ich=disliked",
    "support survey": "Response Timestamp=date,CSAT=rating,Comment=text",
    "guest survey": "How satisfied were you with your stay?=rating,How satisfied were you with the food?=number,"
    "Comments=text,End Date=date",
    "restaurants": "Review=text,Liked=label",
}


def nest(flat):
    record = {}
    for name, value in flat.items():
        *parents, key = name.split(".")
        inner = record
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[key] = value
    return record


@pytest.mark.parametrize("form", ["csv", "reversed", "json"])
@pytest.mark.parametrize("export", EXPORTS)
def test_exports_need_no_flag(tmp_path, export, form):
    columns = dict(column.split("=") for column in EXPORTS[export].split(",")[:: -1 if form == "reversed" else 1])
    rows = [{name: VALUES[kind][n] for name, kind in columns.items()} for n in range(3)]
    content = as_json_lines(map(nest, rows)) if form == "json" else as_csv([columns, *(row.values() for row in rows)])
    reading = read([write(tmp_path, "export.csv", content)])
    assert reading.described["columns"] == {kind: name for name, kind in columns.items() if kind not in DECOYS}
    decoys = {name: value for name, value in rows[0].items() if columns[name] in DECOYS}
    assert reading.reviews[0].metadata == (nest(decoys) if form == "json" else decoys)


@pytest.mark.parametrize(
    ("role", "names", "kinds"),
    [
        ("rating", ("score", "stars"), ("rating", "number")),
        ("text", ("review", "comment"), ("text", "prose")),
        ("text", ("first", "second"), ("text", "disliked")),
        ("label", ("label", "sentiment"), ("label", "flag")),
    ],
)
def test_equally_likely_columns_name_the_flag(role, names, kinds):
    records = [{name: VALUES[kind][n] for name, kind in zip(names, kinds, strict=True)} for n in range(3)]
    if role != "text":
        records = [record | {"text": TEXTS[0]} for record in records]
    with pytest.raises(SentidbError, match=f'could be the {role}: "{names[0]}" and "{names[1]}".*--{role}'):
        read(records)
    assert read(records, **{role: names[1].upper()}).described["columns"][role] == names[1]


def test_flags():
    records = [{"text": TEXTS[0], "rating": 5, "key": "a"}, {"text": TEXTS[1], "rating": 1, "key": " "}]
    reading = read(records, rating="none", id="key")
    assert [(r.stars, r.external_id, r.metadata) for r in reading.reviews] == [
        (None, "a", {"rating": 5}),
        (None, None, {"rating": 1}),
    ]
    with pytest.raises(SentidbError, match=r'no column "body"\. Give --text one of "text", "rating" or "key"'):
        read(records, text="body")
    with pytest.raises(SentidbError, match="cannot be read as a date"):
        read(records, date="key")
    with pytest.raises(SentidbError, match="Name it with --text"):
        read([{"price": 3, "reply": TEXTS[0]}])


def test_a_field_that_first_appears_late():
    records = [{"text": TEXTS[0]}] * 400 + [{"text": TEXTS[1], "rating": 2, "extra": "Hm"}]
    assert read(records).reviews[-1].stars == 2
    assert read(records, title="extra").reviews[-1].title == "Hm"


def test_a_title_above_many_reviews_is_the_product():
    columns = read([{"title": "Steel kettle 1.7 l", "text": f"{TEXTS[0]} {n}"} for n in range(60)]).described
    assert columns["columns"] == {"text": "text", "item": "title"}


@pytest.mark.parametrize(
    "line",
    ["{text}\t{code}", "{code}\t{text}", '"{text}",{word}', "{n};{text};{stars}", "{text}|{stars} stars"],
)
def test_files_without_a_header(tmp_path, line):
    verdicts = [(1, "pos", 5), (0, "neg", 1), (1, "pos", 4)]
    content = "\n".join(
        line.format(n=n + 1, text=TEXTS[n], code=code, word=word, stars=stars)
        for n, (code, word, stars) in enumerate(verdicts)
    )
    reading = read([write(tmp_path, "a.txt", content)])
    assert reading.field("text") == TEXTS
    assert reading.field("label") == ["positive", "negative", "positive"]


def test_liked_and_disliked_become_labelled_parts():
    pairs = [(" Great view ", "Thin walls"), ("No Positive", "Cold"), ("👍", " Nothing! "), ("n/a", "-")]
    reading = read([{"Positive": liked, "Negative": disliked, "score": 4} for liked, disliked in pairs])
    assert [[(r.text[p.start : p.end], p.label) for p in r.parts] for r in reading.reviews] == [
        [("Great view", "positive"), ("Thin walls", "negative")],
        [("Cold", "negative")],
        [("👍", "positive")],
    ]
    assert [row.line for row in reading.set_aside] == [4]


SENTENCES = [
    ("review_id", "sentence_id", "sentence", "polarity"),
    ("a", 2, "Lage gut. Sehr gut.", "positiv"),
    ("b", 1, "Zu laut.", "negativ"),
    ("a", 1, "Zimmer klein.", "negativ"),
    ("a", 3, "", "neutral"),
    ("a", 4, "Essen toll.", "positiv"),
]


@pytest.mark.parametrize("flags", [{}, {"id": "review_id"}, {"group": "review_id"}])
def test_sentences_are_grouped_and_kept_whole(tmp_path, flags):
    reading = read([write(tmp_path, "a.csv", as_csv(SENTENCES))], **flags)
    second, first = reading.reviews
    assert (first.external_id, first.rows, first.label, first.line) == ("a", 3, "positive", 2)
    assert first.text == "Zimmer klein. Lage gut. Sehr gut. Essen toll."
    assert first.parts == (
        Part(0, 13, "negative", True),
        Part(14, 33, "positive", True),
        Part(34, 45, "positive", True),
    )
    assert (second.text, second.label, len(reading.set_aside)) == ("Zu laut.", "negative", 1)


def test_a_repeated_id_alone_groups_nothing():
    assert read([{"review_id": "a", "text": text} for text in TEXTS]).field("text") == TEXTS


def test_a_products_score_is_not_the_rating_of_its_reviews(tmp_path):
    reviews = [{"review": text, "voted_up": n != 1} for n, text in enumerate(TEXTS)]
    path = write(tmp_path, "steam.json", json.dumps({"query_summary": {"review_score": 8}, "reviews": reviews}))
    assert read([path]).field("label") == ["positive", "negative", "positive"]


def test_one_moment_in_two_spellings_is_no_question():
    record = {"text": TEXTS[0], "review_timestamp": 1709373600, "review_datetime_utc": "03/02/2024 10:00:00"}
    assert read([record]).field("posted_at")[0].isoformat() == "2024-03-02T10:00:00+00:00"


def test_answers_on_satisfaction_are_labels():
    answers = ["Very satisfied", "Dissatisfied", "Neither satisfied nor dissatisfied"]
    records = [{"How satisfied are you?": answer, "Comment": TEXTS[0]} for answer in answers]
    assert read(records).field("label") == ["positive", "negative", "neutral"]


@pytest.mark.parametrize("column", ["name", "description", "title"])
def test_a_catalogue_beside_the_reviews_stops_the_load(tmp_path, column):
    write(tmp_path, "reviews.csv", as_csv([("product_id", "review"), ("B01", TEXTS[0])]))
    products = write(tmp_path, "products.csv", f"product_id,{column},stars\nB01,A kettle of steel and glass,4.5\n")
    with pytest.raises(SentidbError, match=r"products\.csv may hold no reviews"):
        read([tmp_path])
    assert len(read([products]).reviews) == 1


def test_a_rating_that_is_the_items_average_is_questioned():
    records = [{"hotel": hotel, "rating": mean, "text": TEXTS[0]} for hotel, mean in (("A", 4.3), ("B", 2.1))] * 10
    with pytest.raises(SentidbError, match="like an average"):
        read(records)
    assert read(records, rating="rating").field("label")[:2] == ["positive", "negative"]


@pytest.mark.parametrize(("empty", "role"), [(0, "item"), (60, "title")])
def test_one_title_is_the_items_only_if_it_stands_above_every_review(empty, role):
    rows = [{"title": "Recommended" if n < 30 else "", "review": f"It ran well on day {n}."} for n in range(30 + empty)]
    assert read(rows).described["columns"][role] == "title"
