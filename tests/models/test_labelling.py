import pytest

from sentidb.errors import NotFoundError, SentidbError
from sentidb.models import labelling
from tests import samples
from tests.models.guests import load, reviews


def unrated(count, seed=0):
    """The rating is kept under another name, as the truth."""
    made = reviews(count, seed, stars=(1, 5))
    return [{"id": review["id"], "text": review["text"], "truth": str(review["rating"])} for review in made]


def load_unrated(warehouse, corpus, records):
    return warehouse.ingest(records, corpus, language="en", rating="none", label="none", id="id")


def labels(warehouse, corpus):
    rows = warehouse.sql(
        "select external_id, l.label, source from labels as l join reviews using (corpus, review_id)"
        " where corpus = %s and sentence_no is null",
        [corpus],
    )
    return {row["external_id"]: (row["label"], row["source"]) for row in rows}


def right_labels(records):
    return {record["id"]: ("positive" if record["truth"] == "5" else "negative", "model") for record in records}


def test_labels_give_the_statistics_of_the_same_ratings_and_go_without_a_trace(scratch, corpus):
    records = unrated(20)
    load_unrated(scratch, corpus, [*records, {"id": "plain", "text": "We came on Tuesday."}])
    before = samples.contents(scratch, corpus)
    result = scratch.label(corpus)
    assert (result["model"], result["positive"], result["negative"], result["unlabelled"]) == ("opinions", 10, 10, 1)
    assert labels(scratch, corpus) == right_labels(records)
    assert scratch.sql("select model_labelled from corpora where corpus = %s", [corpus]) == [{"model_labelled": 20}]

    assert "model-labelled, by opinions" in scratch.words(corpus).notes[-1]

    rated = [{"text": record["text"], "rating": int(record["truth"])} for record in records]
    load(scratch, f"{corpus} rated", [*rated, {"text": "We came on Tuesday.", "rating": None}])
    for view in ("word_stats", "pair_stats"):
        assert samples.contents(scratch, corpus)[view] == samples.contents(scratch, f"{corpus} rated")[view]
    assert scratch.search(corpus, "dirty")["negative"] == scratch.search(f"{corpus} rated", "dirty")["negative"] > 0
    assert scratch.check(corpus)["ok"]

    assert scratch.label(corpus, remove=True)["removed"] == 20
    assert samples.contents(scratch, corpus) == before
    assert scratch.search(corpus, "dirty")["negative"] == 0
    assert scratch.check(corpus)["ok"]
    load_unrated(scratch, corpus, unrated(2, seed=1))
    assert labels(scratch, corpus) == {}


def test_real_labels_stay_and_are_the_only_truth(scratch, corpus):
    rated = reviews(40, 1, stars=(1, 5))
    load(scratch, corpus, [*rated, {"id": "odd", "rating": 1, "text": "The bed was lovely."}], id="id")
    load_unrated(scratch, corpus, unrated(30))
    real, evaluated = labels(scratch, corpus), scratch.evaluate(corpus)
    assert scratch.label(corpus)["labelled"] == 30
    assert labels(scratch, corpus).items() >= real.items()
    assert scratch.evaluate(corpus) == evaluated
    assert scratch.train(corpus)["examples"] == 41
    assert scratch.train(corpus, "sentence-features")["lexicon_version"] is None
    scratch.label(corpus, remove=True)
    assert labels(scratch, corpus) == real


def test_a_models_labels_alone_train_nothing(scratch, corpus):
    load_unrated(scratch, corpus, unrated(10))
    scratch.label(corpus)
    for verb, method in ((scratch.train, "ngram"), (scratch.evaluate, "ngram"), (scratch.evaluate, "opinions")):
        with pytest.raises(SentidbError, match="--rating or --label"):
            verb(corpus, method)


def test_labelled_sentences_keep_their_labels(scratch, corpus):
    rows = [{"text": f"The pool was dirty in {year}.", "pros": "Lovely bed.", "cons": "Awful view."} for year in "123"]
    load(scratch, corpus, rows)
    assert scratch.label(corpus)["labelled"] == 3
    assert scratch.train(corpus, "pmi")["examples"] == 6
    assert scratch.check(corpus)["ok"]


def test_another_corpus_s_model_labels_later_loads_even_after_that_corpus_is_gone(scratch, corpus):
    first, later = unrated(6), unrated(6, seed=1)
    load_unrated(scratch, corpus, first)
    load(scratch, "teacher", reviews(60, 2))
    with pytest.raises(NotFoundError, match="sentidb train teacher"):
        scratch.label(corpus, using="teacher")
    scratch.train("teacher", "rmi")
    assert scratch.label(corpus, using="teacher")["model"] == "rmi-binary-1"
    scratch.delete("teacher", everything=True)
    summary = load_unrated(scratch, corpus, first + later)
    assert (summary["added"], summary["replaced"]) == (6, 0)
    assert labels(scratch, corpus) == right_labels(first + later)
    scratch.reanalyse(corpus)
    assert labels(scratch, corpus) == right_labels(first + later)
    assert scratch.check(corpus)["ok"]


def test_a_rating_that_comes_later_replaces_the_models_label(scratch, corpus):
    load(scratch, corpus, [{"id": "a", "text": "The bed was lovely.", "rating": None}], id="id", rating="rating")
    scratch.label(corpus)
    load(scratch, corpus, [{"id": "a", "text": "The bed was lovely.", "rating": 1}], id="id", scale="1-5")
    assert labels(scratch, corpus) == {"a": ("negative", "rating")}
    assert scratch.check(corpus)["ok"]


def test_labelling_that_was_stopped_goes_on_where_it_was(scratch, corpus, monkeypatch):
    records = unrated(12)
    load_unrated(scratch, corpus, records)
    monkeypatch.setattr(labelling, "_REVIEWS_AT_ONCE", 4)

    def stop(stage, done, total):
        if done == 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        scratch.label(corpus, progress=stop)
    assert scratch.check(corpus)["ok"]
    totals = set()
    scratch.label(corpus, progress=lambda stage, done, total: totals.add(total))
    assert totals == {4}
    assert labels(scratch, corpus) == right_labels(records)


def test_the_command(scratch, corpus, command_on):
    sentidb = command_on(scratch)
    load_unrated(scratch, corpus, unrated(4))
    assert "4 reviews" in sentidb("label", corpus).stdout
    assert "neither --method" in sentidb.fails("label", corpus, "--remove", "--method", "ngram")
    assert sentidb.json("label", corpus, "--remove")["removed"] == 4
