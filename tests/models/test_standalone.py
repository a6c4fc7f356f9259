import numpy as np
import pytest
import spacy
from pytest import approx
from sklearn.model_selection import cross_val_score

import sentidb
import sentidb.standalone.component
from sentidb.errors import SentidbError
from tests.models.guests import MODELS, reviews

TEXTS = [review["text"] for review in reviews(20, 3)] + ["", "Xqzt blorf.", "Das Zimmer war wirklich sehr schön."]


@pytest.mark.parametrize(("method", "task"), [*MODELS, ("opinions", "binary")])
def test_an_exported_model_decides_and_explains_as_the_stored_one(trained, tmp_path, method, task):
    path = tmp_path / "model"
    trained.export_model("en", path, method=method, task=task)
    assert all(array.dtype != object for array in np.load(path, allow_pickle=False).values())
    model, stored = sentidb.load_model(path), trained.classify("en", TEXTS, method=method, task=task)
    for ours, theirs in zip(model.classify(TEXTS), stored, strict=True):
        assert ours == theirs | {"score": approx(theirs["score"], abs=2e-6)}
    name = "stars" if task == "stars" else "label"
    for guess, row in zip(model.predict(TEXTS), stored, strict=True):
        assert row[name] in (guess, None)


def test_the_estimator_learns_from_texts_in_both_languages():
    records = reviews(30, 0, "en", stars=(1, 5)) + reviews(30, 0, "de", stars=(1, 5))
    records.sort(key=lambda record: record["id"])
    texts, classes = [record["text"] for record in records], [int(record["rating"] > 3) for record in records]
    for method in ("ngram", "opinions"):
        assert cross_val_score(sentidb.TextClassifier(method), texts, classes, cv=2).mean() > 0.85
    assert sentidb.TextClassifier().fit(texts, classes).predict_proba(texts).argmax(axis=1).tolist() == classes
    with pytest.raises(SentidbError, match="learns only from a corpus"):
        sentidb.TextClassifier("pmi").fit(texts, classes)


def test_the_spacy_component_gives_a_label_and_opinions_and_is_saved_with_its_model(trained, tmp_path):
    path = tmp_path / "model.npz"
    trained.export_model("en", path)
    nlp = spacy.blank("en")
    nlp.add_pipe("sentidb", config={"model": str(path)})
    nlp.to_disk(tmp_path / "pipeline")
    path.unlink()
    doc, empty = spacy.load(tmp_path / "pipeline").pipe(["The bed was awful. The view was not lovely.", ""])
    assert (doc._.sentiment["label"], empty._.sentiment["label"]) == ("negative", None)
    assert doc._.sentiment["probability"] > 0.5
    assert [opinion["aspect"] for opinion in doc._.opinions] == ["bed", "view"]
    assert [span.label_ for span in doc.spans["opinions"]] == ["negative"] * 2


def test_the_spacy_component_needs_no_model():
    nlp = spacy.blank("de")
    nlp.add_pipe("sentidb")
    assert nlp("Das Bad war schmutzig.")._.sentiment["label"] == "negative"


def test_files_that_are_no_models(trained, tmp_path):
    trained.export_model("en", tmp_path / "whole")
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:500])
    np.savez(tmp_path / "pickled.npz", weights=np.array([print], dtype=object))
    for name, message in (("cut", "not a whole file"), ("pickled.npz", "not a whole file"), ("none", "Could not read")):
        with pytest.raises(SentidbError, match=message):
            sentidb.load_model(tmp_path / name)
    with pytest.raises(SentidbError, match="Could not write"):
        trained.export_model("en", tmp_path / "no" / "folder")
