"""The default model reads a few texts. A tiny random one stands in where only the mechanism matters."""

import shutil

import pytest
from pytest import approx
from scipy.special import softmax

import sentidb
from sentidb import encoders
from sentidb.encoders import fetching, running
from sentidb.errors import SentidbError
from tests.models.guests import load, predictions, reviews

FOREIGN = {
    "fr": ("La chambre était sale et le personnel très désagréable.", "negative"),
    "es": ("Un hotel maravilloso, volveremos sin duda el año que viene.", "positive"),
    "it": ("Il prodotto si è rotto dopo due giorni, sono molto deluso.", "negative"),
    "nl": ("Het ontbijt was heerlijk en het personeel was erg vriendelijk.", "positive"),
}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("tiny")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "was", "room", "bed", "clean", "dirty", "not", "."]
    (folder / "vocab.txt").write_text("\n".join(words))
    config = transformers.BertConfig(
        vocab_size=len(words), hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32,
        max_position_embeddings=24, initializer_range=0.2, id2label={0: "POSITIVE", 1: "NEGATIVE"},
    )  # fmt: skip
    torch.manual_seed(0)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    return folder


@pytest.fixture
def texts_read(monkeypatch):
    """Those that any encoder reads from here on."""
    read, logits = [], running.Encoder.logits
    monkeypatch.setattr(running.Encoder, "logits", lambda self, texts: read.extend(texts) or logits(self, texts))
    return read


def test_eight_bits_give_what_the_original_does(tiny):
    import transformers

    texts = ["The room was dirty.", "The bed was not clean.", "clean"]
    original = transformers.pipeline("text-classification", str(tiny), top_k=None)(texts)
    ours = sentidb.TextClassifier("encoder", encoder=str(tiny)).fit(texts[:2], ["negative", "positive"])
    positive = [next(each["score"] for each in row if each["label"] == "POSITIVE") for row in original]
    assert ours.predict_proba(texts)[:, 1] == approx(positive, abs=0.02)
    assert max(positive) - min(positive) > 0.05


def test_the_default_model_loses_little_on_this_processor():
    import transformers

    texts = [text for text, _ in FOREIGN.values()] + ["The room was fine.", "Ganz ordentlich, aber laut."]
    original = transformers.pipeline("text-classification", encoders.STARS_MODEL, top_k=None)(texts)
    for numbers, logits in running.encoder(fetching.pin(encoders.STARS_MODEL)).logits(texts):
        for number, row in zip(numbers, softmax(logits, axis=1), strict=True):
            by_stars = sorted(original[number], key=lambda each: each["label"])
            assert row == approx([each["score"] for each in by_stars], abs=0.06)


def test_without_labels_it_works_alone_in_six_languages(scratch, corpus):
    texts, labels = zip(*FOREIGN.values(), ("Das war ein Reinfall. Geld weg.", "negative"), strict=True)
    scratch.ingest([{"id": str(number), "text": text} for number, text in enumerate(texts)], corpus, index=False)
    rows = scratch.classify(corpus, [*texts, "asdfgh qwerty", ""], method="encoder")
    assert [row["label"] for row in rows] == [*labels, None, None]
    assert [row["language"] for row in rows[:4]] == list(FOREIGN)
    assert rows[0]["evidence"][0]["text"] == texts[0]

    assert scratch.train(corpus, "encoder", "stars")["examples"] == 0
    assert [row["label"] for _, row in sorted(predictions(scratch, corpus, "encoder", "stars").items())] == list(labels)
    assert scratch.label(corpus)["labelled"] == 5
    assert scratch.check(corpus)["ok"]


def test_with_labels_it_reads_only_what_ngram_doubts(scratch, corpus, tiny, texts_read, tmp_path):
    records = reviews(200, stars=(1, 2, 4, 5))
    load(scratch, corpus, records, id="id")
    assert scratch.train(corpus, "encoder", encoder=str(tiny))["accuracy"] > 0.85
    assert 0 < len(texts_read) < 100
    assert len(set(texts_read)) == len(texts_read)
    stored = predictions(scratch, corpus, "encoder")
    given = scratch.classify(corpus, file=records)
    assert [row["score"] for row in given] == approx([stored[record["id"]]["score"] for record in records], abs=1e-5)

    scratch.export_model(corpus, tmp_path / "model")
    texts = [review["text"] for review in reviews(9, 1, stars=[3])]
    assert sentidb.load_model(tmp_path / "model").classify(texts) == scratch.classify(corpus, texts)


def test_a_job_that_was_stopped_reads_nothing_twice(scratch, corpus, tiny, texts_read):
    load(scratch, corpus, [{"text": "The room was " + "not " * number + "clean."} for number in range(8)])

    def stop(stage, done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        scratch.train(corpus, "encoder", encoder=str(tiny), progress=stop)
    texts_read.clear()
    assert scratch.train(corpus, "encoder", encoder=str(tiny))["predicted"] == 8
    assert len(texts_read) == 3
    assert not list((scratch.home / "unfinished").iterdir())


def test_a_model_runs_only_with_the_weights_that_it_was_trained_with(tiny, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny, tmp_path / "copy")
    pinned = fetching.pin(str(folder))
    (folder / "vocab.txt").write_text("changed")
    assert fetching.converted(pinned).is_dir()
    monkeypatch.setenv("SENTIDB_CACHE", str(tmp_path / "cache"))
    with pytest.raises(SentidbError, match="no longer has the weights"):
        fetching.converted(pinned)
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(SentidbError, match="weights as safetensors"):
        fetching.pin(str(folder))


def test_what_cannot_work_says_why(trained, tiny, monkeypatch):
    with pytest.raises(SentidbError, match="has the classes POSITIVE, NEGATIVE"):
        trained.evaluate("en", "encoder", "stars", encoder=str(tiny))
    monkeypatch.setattr(encoders, "find_spec", lambda library: None)
    for work in (lambda: trained.evaluate("en", "encoder"), lambda: trained.reanalyse("en", opinions="encoder")):
        with pytest.raises(SentidbError, match=r"pip install .*\[encoder\]"):
            work()


def test_it_finds_opinions_that_no_rule_does_and_the_corpus_remembers(scratch, corpus):
    def found():
        rows = scratch.sql("select aspect, polarity from opinions where corpus = %s", [corpus])
        return {row["aspect"]: row["polarity"] > 0 for row in rows}

    load(scratch, corpus, [{"text": "The bed was lovely."}, {"text": "The kettle tripped the fuse twice."}])
    before = found()
    assert "kettle" not in before
    scratch.reanalyse(corpus, opinions="encoder")
    assert found().items() >= {"bed": True, "kettle": False}.items()
    load(scratch, corpus, [{"text": "The toaster tripped the fuse twice."}])
    assert found()["toaster"] is False
    assert scratch.check(corpus)["ok"]
    scratch.reanalyse(corpus, opinions="rules")
    assert found() == before


def test_praise_reaches_no_noun_past_a_but_and_no_bystander(scratch, corpus):
    text = "My son thought the bed was lovely, but the kettle tripped the fuse twice."
    load(scratch, corpus, [{"text": text}, {"text": "My sister booked it on Monday."}])
    scratch.reanalyse(corpus, opinions="encoder")
    rows = scratch.sql("select aspect, polarity from opinions where corpus = %s", [corpus])
    assert {row["aspect"] for row in rows if row["polarity"] > 0} == {"bed"}
    assert not {"sister", "monday"} & {row["aspect"] for row in rows}


def test_a_named_model_takes_the_place_of_that_of_its_kind(scratch, corpus, tiny):
    load(scratch, corpus, [{"text": "The bed was clean."}])
    scratch.reanalyse(corpus, opinions="encoder", encoder=str(tiny))
    assert scratch.sql("select opinion_encoder from corpora where corpus = %s", [corpus]) == [
        {"opinion_encoder": str(tiny)}
    ]
    with pytest.raises(SentidbError, match="at most one classifier"):
        scratch.reanalyse(corpus, opinions="encoder", encoder=[str(tiny), encoders.STARS_MODEL])
