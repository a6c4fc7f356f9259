"""Overrides, the text and the lexicon decide, in that order."""

import pytest

from sentidb.ingest.opinions import seeking
from tests.lexicons.stays import import_base


def rated(good, bad, times=12):
    return [{"text": text, "rating": 5} for text in good * times] + [
        {"text": text, "rating": 1} for text in bad * times
    ]


def test_an_override_wins_and_a_negation_reverses_it(inn):
    inn.load("The staff were friendly.", "The waiter was not friendly.", "The shower leaked.")
    inn.override("friendly", -0.5)
    inn.override("leak", 0)
    assert [(row["aspect"], row["polarity"]) for row in inn.opinions()] == [("staff", -0.5), ("waiter", 0.5)]
    assert {name: row["sentiment"] for name, row in inn.aspects().items()} == {"staff": -1, "waiter": 1, "shower": None}
    inn.override("friendly", None)
    assert inn.aspects()["staff"]["sentiment"] == 1


def test_an_override_makes_an_opinion_of_any_word_in_old_reviews_and_new(inn):
    inn.load("We had a brown sofa.", "The picture pixelates.")
    assert inn.said() == set()
    inn.override("brown", -0.5)
    inn.override("pixelates", -0.8)
    inn.load("The carpet was not brown.")
    assert inn.said() >= {("sofa", "brown", -1), ("carpet", "not brown", 1)}
    inn.override("brown", None)
    assert {aspect for aspect, _, _ in inn.said()} <= {"picture"}
    assert inn.warehouse.check()["ok"]


def test_a_phrase_takes_the_place_of_its_words_until_it_is_removed(inn):
    inn.load("We ordered two dirty espressos.", "The glass was dirty.", "The walls were made of air.")
    before = inn.said()
    assert ("espresso", "dirty", -1) in before
    assert inn.override("dirty espresso", 0)["in_corpus"]
    inn.override("made of air", -0.9)
    assert inn.said() == {("glass", "dirty", -1), ("wall", "made of air", -1)}
    inn.override("dirty espresso", None)
    inn.override("made of air", None)
    assert inn.said() == before


def test_a_base_gives_phrases_and_open_words_their_polarity(inn):
    inn.load(
        *rated(["The room was lovely."], ["The room was filthy."]), "The sofa was a cloud nine.", "The tea was zingy."
    )
    import_base(inn.warehouse, "own", "word,polarity\ncloud nine,0.9\nzingy,0.7\nfilthy,0.5\n")
    inn.warehouse.lexicon.recompute(inn.name, "own")
    assert inn.said() == {("room", "lovely", 1), ("room", "filthy", -1), ("sofa", "cloud nine", 1), ("tea", "zingy", 1)}
    inn.warehouse.lexicon.recompute(inn.name, [])
    assert not {"cloud nine", "zingy"} & {expression for _, expression, _ in inn.said()}


def test_a_scheduled_recomputation_takes_up_the_new_phrases_of_a_base(inn):
    inn.load(*rated(["The room was lovely."], ["The room was filthy."]), "The sofa was a cloud nine.")
    import_base(inn.warehouse, "growing", "word,polarity\nzingy,0.7\n")
    inn.warehouse.lexicon.recompute(inn.name, "growing")
    import_base(inn.warehouse, "growing", "word,polarity\nzingy,0.7\ncloud nine,0.9\n")
    inn.warehouse.schedule.add(inn.name, "@yearly", now=True)
    assert [run["status"] for run in inn.warehouse.schedule.run(once=True)] == ["published"]
    assert ("sofa", "cloud nine", 1) in inn.said()


def test_the_lexicon_teaches_open_words_by_their_noun_and_never_descriptive_ones(inn):
    good = ["The room was lovely. The stout was thick.", "The sofa was red."]
    bad = ["The room was filthy. The fog was thick.", "We had a brown sofa and a mini bar.", "The sofa was brown."]
    inn.load(*rated(good, bad), {"text": "The stout was not thick.", "rating": 3})
    plain = {("room", "lovely", 1), ("room", "filthy", -1)}
    assert inn.said() == plain
    inn.warehouse.lexicon.recompute(inn.name)
    assert inn.said() == plain | {("stout", "thick", 1), ("fog", "thick", -1), ("stout", "not thick", -1)}
    assert (inn.aspects()["stout"]["praised"], inn.aspects()["stout"]["criticised"]) == (12, 1)
    (flip,) = inn.warehouse.flips(inn.name)
    assert (flip["adjective"], flip["positive_with"], flip["negative_with"]) == ("thick", ["stout"], ["fog"])
    inn.override("thick", 0)
    assert inn.said() == plain


def test_a_word_that_is_said_of_many_nouns_holds_for_a_new_one(inn):
    bad = [f"The {noun} was grotty." for noun in ("lobby", "sofa", "lift")]
    inn.load(*rated(["The room was lovely."], [text.replace("grotty", "skungy") for text in bad]))
    inn.warehouse.lexicon.recompute(inn.name)
    inn.load("The garage was skungy.")
    assert ("garage", "skungy", -1) in inn.said()


def test_the_sentence_outweighs_the_rating(inn):
    mild = "The bath was dirty and spongy."
    inn.load(*rated([f"We loved the hotel. The view was superb. {mild}"], ["The staff were rude."]))
    inn.warehouse.lexicon.recompute(inn.name)
    assert ("bath", "spongy", 1) not in inn.said()


def test_a_corpus_overturns_what_the_text_only_presumes(inn):
    inn.load(*rated(["The charger is small. I love it."], ["The cable broke. I hate it."]))
    assert ("charger", "small", -1) in inn.said()
    inn.warehouse.lexicon.recompute(inn.name)
    assert ("charger", "small", 1) in inn.said()


def test_following_an_override_goes_on_after_a_crash(inn, monkeypatch):
    inn.load("The walls were made of air.")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(seeking, "copy_in", lambda *_: 1 / 0)
        inn.override("made of air", -0.9)
    assert inn.warehouse.check()["ok"]
    inn.override("made of air", -0.9)
    assert inn.said() == {("wall", "made of air", -1)}


def test_a_diff_shows_the_smallest_change_of_an_override(inn):
    inn.load(*rated(["The room was lovely."], ["The room was filthy."]))
    inn.warehouse.lexicon.recompute(inn.name)
    inn.override("lovely", 0.5)
    inn.override("lovely", 0.54)
    assert [(row["lemma"], row["change"]) for row in inn.warehouse.lexicon.diff(inn.name)] == [("lovely", "moved")]


def test_two_uses_in_bad_reviews_make_no_complaint(inn):
    rated = (
        [("The staff were lovely.", 5)] * 30 + [("The staff were rude.", 1)] * 4 + [("The coffee was blonde.", 1)] * 2
    )
    inn.load(*({"text": text, "rating": stars} for text, stars in rated))
    inn.warehouse.lexicon.recompute(inn.name)
    assert "blonde" not in {expression for _, expression, _ in inn.said()}
