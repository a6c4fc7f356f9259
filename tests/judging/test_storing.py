"""Opinions are stored with their places, and follow their reviews."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import sentidb
from sentidb.questions.slices import Slice

SENTENCES = [
    "The room was dirty.",
    "The room was lovely and clean.",
    "The staff were rude but the front desk was helpful.",
    "The lounge was crowded.",
    "The shower leaked.",
    "We sat on the terrace.",
    "Never again!",
    "The room was not clean, and the room was noisy.",
]


def test_an_opinion_has_its_words_and_places(inn):
    text = "Café 𝄞 aside, we arrived on Monday. The Front Desk was very rude, but the beds were comfortable."
    inn.load({"title": "Dirty towels", "text": text}, "We arrived on Monday.", {"text": "…"})
    rows = inn.opinions()
    assert [(row["sentence_no"], row["aspect"], row["target"], row["expression"]) for row in rows] == [
        (1, "towel", "towels", "dirty"),
        (3, "front desk", "Front Desk", "rude"),
        (3, "bed", "beds", "comfortable"),
    ]
    assert [row["polarity"] > 0 for row in rows] == [False, False, True]
    for row in rows:
        passage = "Dirty towels" if row["in_title"] else text
        assert passage[row["clause_start"] : row["clause_end"]] == row["text"]
        assert passage[row["target_start"] : row["target_end"]] == row["target"]
    assert "comfortable" not in rows[1]["text"]


def test_an_opinion_may_name_nothing(inn):
    inn.load("Never again.")
    (row,) = inn.opinions()
    assert (row["aspect"], row["target"], row["target_start"], row["polarity"] < 0) == (None, None, None, True)


def test_liked_and_disliked_columns_are_evidence(inn):
    inn.warehouse.ingest(
        [
            {"liked": "The location and the breakfast", "disliked": "The tea was quirky", "rating": 4},
            {"liked": "The tea was quirky", "disliked": "Nothing, the room was perfect", "rating": 5},
        ],
        corpus=inn.name,
        language="en",
    )
    assert inn.said() == {
        ("location", "liked", 1),
        ("breakfast", "liked", 1),
        ("tea", "quirky", -1),
        ("tea", "quirky", 1),
        ("room", "perfect", 1),
    }
    assert {row["target"] for row in inn.opinions()} == {"location", "breakfast", "tea", "room"}


def test_a_title_that_repeats_the_rating_or_the_item_is_no_opinion(inn):
    inn.load(
        {"title": "Five Stars", "text": "It came on Monday.", "item": "Mug"},
        {"title": "Perfect mug", "text": "It came on Friday.", "item": "Perfect Mug"},
        {"title": "Lovely mug", "text": "It came on Sunday.", "item": "Perfect Mug"},
    )
    assert inn.said() == {("mug", "lovely", 1)}


def test_a_title_that_many_reviews_share_is_no_opinion_while_they_do(inn):
    def load(item, reviews):
        inn.load(*({"title": "Lovely hotel", "text": f"Room {n} was dirty.", "item": item} for n in range(reviews)))

    load("first", 6)
    assert inn.aspects()["hotel"]["praised"] == 6
    load("second", 6)
    assert inn.aspects()["hotel"]["praised"] == 0
    assert {row["expression"] for row in inn.opinions()} == {"dirty"}
    inn.warehouse.delete(inn.name, item="second")
    assert inn.aspects()["hotel"]["praised"] == 6


@settings(max_examples=6)
@given(st.lists(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5), min_size=2, max_size=12))
def test_aspects_count_the_reviews_of_the_view_before_and_after_a_deletion(new_inn, reviews):
    inn = new_inn()
    inn.load(*({"text": " ".join(said), "item": "ab"[number % 2]} for number, said in enumerate(reviews)))

    def agree():
        said = {(row["review_id"], row["aspect"], row["polarity"] > 0) for row in inn.opinions() if row["aspect"]}
        counted = {
            (name, praises): row["praised" if praises else "criticised"]
            for name, row in inn.aspects().items()
            for praises in (True, False)
        }
        assert +Counter(counted) == Counter(each[1:] for each in said)

    agree()
    kept = inn.warehouse.aspects(inn.name, Slice(item="a"))
    inn.warehouse.delete(inn.name, item="b")
    agree()
    assert inn.warehouse.aspects(inn.name) == kept


def test_reanalysis_and_a_backup_keep_opinions(warehouse, empty_url, tmp_path):
    warehouse.ingest([{"text": text} for text in [*SENTENCES, "The walls were made of air."]], "c", language="en")
    warehouse.lexicon.override("c", "made of air", -0.7)
    query = "select * from opinions order by review_id, opinion_no"
    before = warehouse.sql(query)
    assert before[-1]["expression"] == "made of air"
    warehouse.reanalyse("c")
    assert warehouse.sql(query) == before
    warehouse.backup(tmp_path / "copy")
    with sentidb.connect(empty_url, home=tmp_path / "home") as copy:
        copy.restore(tmp_path / "copy")
        assert copy.sql(query) == before


def test_check_finds_damaged_opinions(warehouse):
    warehouse.ingest([{"text": text} for text in SENTENCES], "c", language="en")
    assert warehouse.check()["ok"]
    warehouse.sql("delete from sentidb_store.review_opinions where review_id = 1")
    warehouse.sql("delete from sentidb_store.opinion_names where name in ('lounge', 'rude')")
    found = str(warehouse.check())
    for problem in ("opinions do not fit", "aspects that the vocabulary lacks", "expressions that the vocabulary"):
        assert problem in found
