"""The VADER export, in both programs that read it."""

import nltk
import pytest
from nltk.sentiment import vader as in_nltk
from vaderSentiment import vaderSentiment as original

from tests.lexicons.stays import load, stays

GOOD = ["The room was excellent.", "It was really very clean."]
BAD = ["The room was not nice.", "Never again, it was extremely dirty.", "We hardly slept."]


@pytest.fixture(scope="module")
def exported(new_warehouse, tmp_path_factory):
    path = tmp_path_factory.mktemp("vader") / "lexicon.txt"
    with new_warehouse() as warehouse:
        load(warehouse, stays(good=GOOD, bad=BAD))
        warehouse.lexicon.recompute("stays")
        for word in ("not", "never", "very", "no", "least"):
            warehouse.lexicon.override("stays", word, -0.5, pos="ADV")
        warehouse.lexicon.export("stays", path, format="vader")
    return path


@pytest.mark.parametrize("reader", [original, in_nltk])
def test_negation_and_boosters_go_on_working(exported, reader, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(exported.parent)])
    vader = reader.SentimentIntensityAnalyzer(str(exported) if reader is original else exported.name)

    def score(text):
        return vader.polarity_scores(text)["compound"]

    assert score("Very excellent.") > score("Excellent.") > 0
    for negated in ("Not excellent.", "Never excellent.", "It isn't very excellent.", "The least excellent."):
        assert score(negated) < 0
    assert not vader.lexicon.keys() & {*in_nltk.VaderConstants.NEGATE, *in_nltk.VaderConstants.BOOSTER_DICT}
