"""Custom spaCy models, and the version that tells analyses apart."""

import hashlib

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from sentidb.errors import SentidbError
from sentidb.languages import LANGUAGES, RULES_VERSION, analyser_version, model_path
from sentidb.text.analyser import Analyser, analyser
from sentidb.text.tagging.weights import has_known_shape
from tests.text.reading import case_texts, read


@pytest.fixture(scope="module")
def small_model(tmp_path_factory):
    """A tagger with an encoder of its own, which has learnt that "blorp" is an adjective."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("tagger")
    words, tags = ["a", "blorp", "room", "not", "blorp"], ["DT", "JJ", "NN", "RB", "JJ"]
    examples = [Example.from_dict(Doc(nlp.vocab, words), {"tags": tags})]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    folder = tmp_path_factory.mktemp("model")
    nlp.to_disk(folder)
    return folder


def test_a_model_of_another_shape_runs_through_spacy(small_model, monkeypatch):
    monkeypatch.setenv("SENTIDB_MODEL_EN", str(small_model))
    assert not has_known_shape(small_model)
    [[(_, _, tokens)], blank] = read(["a blorp room not BLORP", " "], Analyser("en"))
    assert blank == []
    assert [(token.lemma, token.pos, token.negated, token.noun) for token in tokens[1:]] == [
        ("blorp", "ADJ", False, "room"),
        ("room", "NOUN", False, None),
        ("not", "PART", False, None),
        ("blorp", "ADJ", True, "room"),
    ]


@pytest.mark.parametrize(
    ("language", "text"), [("en", "The towels weren't clean."), ("de", "Wir lasen die neuen Bücher.")]
)
def test_spacy_itself_gives_the_same_analysis(language, text, monkeypatch):
    assert has_known_shape(model_path(language))
    expected = read([text], analyser(language))
    monkeypatch.setattr("sentidb.text.tagging.tagger.has_known_shape", lambda model: False)
    assert read([text], Analyser(language)) == expected


def test_a_model_without_a_tagger_is_refused(tmp_path, monkeypatch):
    spacy.blank("en").to_disk(tmp_path)
    monkeypatch.setenv("SENTIDB_MODEL_EN", str(tmp_path))
    with pytest.raises(SentidbError, match="has no tagger"):
        read(["Fine"], Analyser("en"))


def test_only_a_different_model_changes_the_version(small_model, monkeypatch):
    stock = model_path("en")
    monkeypatch.delenv("SENTIDB_MODEL_EN", raising=False)
    version = analyser_version()
    monkeypatch.setenv("SENTIDB_MODEL_EN", str(stock))
    assert analyser_version() == version
    monkeypatch.setenv("SENTIDB_MODEL_EN", str(small_model))
    assert analyser_version() != version


def test_the_rules_version_changes_with_the_results():
    """If this fails after a change of rules, raise RULES_VERSION, so that no corpus mixes two analyses."""
    results = [read(case_texts(language), analyser(language)) for language in LANGUAGES]
    assert (RULES_VERSION, hashlib.sha256(repr(results).encode()).hexdigest()[:12]) == (5, "7a63f34bd35d")
