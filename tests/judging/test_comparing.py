from sentidb.questions.slices import Slice


def compared(inn, here, there):
    inn.load(*({"text": text, "item": item} for item, texts in (("a", here), ("b", there)) for text in texts))
    return {row["aspect"]: row for row in inn.warehouse.compare_aspects(inn.name, Slice(item="a"))}


def test_an_aspect_with_opinions_on_one_side_is_listed(inn):
    plain = ["The room was clean."]
    rows = compared(inn, ["The lift was broken."] * 15 + plain * 15, ["The sauna was dirty."] * 20 + plain * 40)
    assert [(name, row["verdict"]) for name, row in rows.items()] == [
        ("lift", "worse"),
        ("room", "unclear"),
        ("sauna", "better"),
    ]
    lift = rows["lift"]
    assert (lift["reviews_a"], lift["reviews_b"], lift["sentiment_a"], lift["sentiment_b"]) == (15, 0, -1, None)
    assert rows["sauna"]["criticism_b"] == ["dirty"]


def test_a_handful_gets_no_verdict_however_often_it_repeats_itself(inn):
    rows = compared(inn, ["The pool was dirty. " * 10] * 3, ["The pool was clean. " * 10] * 2)
    pool = rows["pool"]
    assert (pool["criticised_a"], pool["mentions_a"], pool["praised_b"], pool["verdict"]) == (3, 30, 2, "too few")


def test_many_reviews_are_counted_in_halves_with_the_same_result(inn):
    texts = ["The room was dirty. The room was cosy.", "Lovely staff.", "The room was clean."]
    inn.load(*(texts * 1700))
    room = inn.aspects()["room"]
    assert (room["reviews"], room["praised"], room["criticised"], room["mentions"]) == (3400, 3400, 1700, 5100)
    assert (room["praise"], room["criticism"]) == (["clean", "cosy"], ["dirty"])


def test_quotes_of_an_aspect_of_several_words_and_of_an_expression(inn):
    inn.load("The front desk was rude.", "We asked at the Front Desk.", "The desk was dirty.", "The waiter was rude.")

    def quotes(*about, **options):
        return {row["text"]: row["says"] for row in inn.warehouse.quotes(inn.name, *about, **options)}

    assert quotes("front desks") == {"The front desk was rude.": "criticism", "We asked at the Front Desk.": None}
    assert quotes("rude", opinion="criticism").keys() == {"The front desk was rude.", "The waiter was rude."}
    assert quotes("desk", expression="dirty").keys() == {"The desk was dirty."}
