"""Models and their predictions, as a corpus changes."""

import io

import numpy as np
import pytest
from pytest import approx

import sentidb
from sentidb.errors import NotFoundError
from sentidb.models import catalogue
from tests.models.guests import METHODS, MODELS, import_bases, load, predictions, reviews

TEXT = "The room was dirty. The bed was not clean."


def test_every_review_has_a_prediction_of_every_model(trained):
    rows = trained.sql(
        "select model, count(*) as reviews, count(p.label) filter (where r.label is null) as unrated"
        " from predictions as p join reviews as r using (corpus, review_id) where corpus = 'en' group by model"
    )
    assert {row["model"]: row["reviews"] for row in rows} == {f"{method}-{task}-1": 240 for method, task in MODELS}
    assert all(row["unrated"] >= 35 for row in rows)


def test_a_model_is_stored_with_its_scores_and_lexicon(trained):
    models = trained.models("en")
    assert [(row["method"], row["task"]) for row in models] == MODELS
    for row in models:
        assert row["examples"] == (160 if row["task"] == "binary" else 200)
        assert row["lexicon_version"] == (1 if row["method"] == "sentence-features" else None)
        assert row["accuracy"] == row["scores"]["accuracy"] > row["scores"]["majority_baseline"]


def test_weights_are_plain_arrays_of_numbers(trained):
    rows = trained.sql("select weights from sentidb_store.models")
    assert len(rows) == 2 * len(MODELS)
    for row in rows:
        arrays = np.load(io.BytesIO(row["weights"]), allow_pickle=False)
        assert {array.dtype.kind for array in arrays.values()} <= set("iuf")


def test_training_again_adds_a_version_and_the_last_few_are_kept(scratch, corpus):
    load(scratch, corpus, reviews(20))
    for _ in range(catalogue.KEPT_VERSIONS + 1):
        scratch.train(corpus, "pmi")
    assert [(row["version"], row["current"]) for row in scratch.models(corpus)] == [
        (6, True), (5, False), (4, False), (3, False), (2, False),
    ]  # fmt: skip
    assert scratch.sql("select distinct model from predictions where corpus = %s", [corpus]) == [
        {"model": "pmi-binary-6"}
    ]
    assert scratch.classify(corpus, TEXT, model="pmi-binary-2")[0]["model"] == "pmi-binary-2"
    with pytest.raises(NotFoundError, match="There are: pmi-binary-6"):
        scratch.classify(corpus, TEXT, model="pmi-binary-1")


def test_predict_scores_only_the_reviews_that_lack_a_prediction(scratch, corpus):
    load(scratch, corpus, reviews(20))
    assert scratch.train(corpus, predict=False)["predicted"] == 0
    assert scratch.predict(corpus) == [{"model": "ngram-binary-1", "predicted": 20}]
    load(scratch, corpus, reviews(3, seed=1))
    assert [scratch.predict(corpus)[0]["predicted"] for _ in range(2)] == [3, 0]


def test_a_review_that_was_not_analysed_has_a_prediction_without_a_label(scratch, corpus):
    french = {"id": "french", "rating": 1, "text": "La chambre était très sale et le personnel désagréable avec nous."}
    scratch.ingest([*reviews(20), french], corpus, index=False)
    for method in METHODS:
        assert scratch.train(corpus, method)["predicted"] == 21
        assert predictions(scratch, corpus, method)["french"]["label"] is None


def test_after_edits_and_deletions_predictions_are_those_of_a_fresh_load(warehouse, scratch, corpus):
    import_bases(warehouse)
    first = reviews(60, stars=(1, 2, 3, 4, 5, None))
    edited = [new | {"id": old["id"]} for old, new in zip(first[10:20], reviews(10, seed=1), strict=True)]
    load(warehouse, corpus, first, id="id")
    warehouse.lexicon.recompute(corpus, "en")
    for method in METHODS:
        warehouse.train(corpus, method)
    warehouse.delete(corpus, external_ids=[record["id"] for record in first[:10]])
    load(warehouse, corpus, edited, id="id")
    assert predictions(warehouse, corpus).keys() == {record["id"] for record in first[20:]}
    warehouse.lexicon.recompute(corpus)
    assert [row["model"] for row in warehouse.retrain(corpus)] == [f"{method}-binary-2" for method in METHODS]

    load(scratch, corpus, edited + first[20:], id="id")
    scratch.lexicon.recompute(corpus, "en")
    for method in METHODS:
        scratch.train(corpus, method)
        fresh = predictions(scratch, corpus, method)
        assert len(fresh) == 50
        assert predictions(warehouse, corpus, method) == {key: approx(row, abs=1e-5) for key, row in fresh.items()}


def test_a_model_keeps_its_lexicon_when_the_corpus_gets_another(scratch, corpus):
    load(scratch, corpus, reviews(40))
    scratch.train(corpus, "sentence-features")
    before = scratch.classify(corpus, TEXT)
    load(scratch, corpus, reviews(40, seed=1))
    scratch.lexicon.recompute(corpus, "en", keep=1)
    assert scratch.classify(corpus, TEXT) == before
    assert scratch.models(corpus)[0]["lexicon_version"] == 1
    scratch.delete(corpus, everything=True)
    assert corpus not in {row["corpus"] for row in scratch.models()}


def test_a_schedule_retrains_with_the_same_options_and_rescores(scratch, corpus):
    load(scratch, corpus, reviews(40))
    scratch.train(corpus, "sentence-features", features="1-5")
    load(scratch, corpus, reviews(20, seed=1))
    scratch.schedule.add(corpus, "@yearly", retrain=True, now=True)
    assert [run["status"] for run in scratch.schedule.run(once=True)] == ["published"]
    newest = scratch.models(corpus)[0]
    assert (newest["version"], newest["lexicon_version"], newest["options"]) == (2, 2, {"features": [1, 2, 3, 4, 5]})
    assert len(predictions(scratch, corpus, "sentence-features")) == 60


def test_retraining_a_corpus_with_no_model_trains_the_default(scratch, corpus):
    load(scratch, corpus, reviews(20))
    assert [row["model"] for row in scratch.retrain(corpus)] == ["ngram-binary-1"]


def test_models_survive_a_backup(trained, empty_url, tmp_path):
    def results(warehouse):
        return [
            (warehouse.classify("en", TEXT, method=method, task=task), predictions(warehouse, "en", method, task))
            for method, task in MODELS
        ]

    before = results(trained)
    trained.backup(tmp_path / "all.zip")
    # Otherwise the copy would be answered by the models that this process has loaded.
    catalogue._cache.clear()
    with sentidb.connect(empty_url, home=tmp_path) as copy:
        copy.restore(tmp_path / "all.zip")
        assert results(copy) == before
        assert copy.train("en")["version"] == 2
