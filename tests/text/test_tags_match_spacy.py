"""The fast arithmetic must give the tags that spaCy gives to the same tokens."""

import gzip
import itertools
import json

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.lang.lex_attrs import word_shape
from spacy.strings import hash_string
from spacy.tokens import Doc
from thinc.api import NumpyOps

from sentidb.languages import LANGUAGES, model_path
from sentidb.text.analyser import Analyser, analyser
from sentidb.text.analysis import Passage
from sentidb.text.reader import Reader
from sentidb.text.tagging import encoder, fast
from sentidb.text.tagging.embeddings import _shape
from sentidb.text.tagging.fast import FastTagger
from sentidb.text.tagging.graph import Graph
from sentidb.text.tagging.hashing import row_hashes, text_hashes
from sentidb.text.tagging.lemmatizers import dictionary
from sentidb.text.tokenizing import tokenize
from sentidb.text.vocabulary import Vocabulary
from tests.text.reading import case_texts, read


def share_of_equal_tags(code, texts):
    language, model = LANGUAGES[code], model_path(code)
    passages = [Passage(text) for text in texts]
    vocabulary = Vocabulary(language, model)
    batch = tokenize(passages, vocabulary)
    seen = Reader(language, vocabulary, FastTagger(language, model), dictionary(code, model)).seen(batch)

    nlp = spacy.load(model, exclude=["parser", "ner", "senter", "lemmatizer", "morphologizer", "attribute_ruler"])
    cuts = np.flatnonzero(batch.opens_passage)[1:]
    docs = []
    for numbers, spaces in zip(np.split(seen, cuts), np.split(batch.spaced, cuts), strict=True):
        words = [vocabulary.words[number] for number in numbers]
        docs.append(Doc(nlp.vocab, [form for form, _ in words], spaces.tolist()))
        for token, (_, norm) in zip(docs[-1], words, strict=True):
            token.norm_ = norm or token.norm_
    theirs = np.array([token.tag_ for doc in nlp.pipe(docs, batch_size=16) for token in doc])

    analysis = analyser(code).analyse(passages)
    ours = np.array([term.tag for term in analysis.terms])[analysis.term]
    is_smiley = np.char.startswith(ours, "SMILEY")
    return (ours == theirs)[~is_smiley].mean()


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_the_language_cases(language):
    assert share_of_equal_tags(language, case_texts(language)) >= 0.997  # a few hundred tokens


@pytest.mark.parametrize(
    ("language", "corpus"),
    [("en", "hotels/test"), ("en", "products/electronics"), ("de", "german/books-test")],
)
def test_on_real_reviews(shared_data, language, corpus):
    with gzip.open(shared_data / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in itertools.islice(lines, 150)]
    assert share_of_equal_tags(language, texts) >= 0.999
    assert read(texts, analyser(language)) == [read([text], analyser(language))[0] for text in texts]


@pytest.mark.parametrize("language", LANGUAGES)
def test_tags_do_not_depend_on_where_a_batch_is_cut(language, monkeypatch):
    texts = case_texts(language)
    expected = read(texts, analyser(language))
    monkeypatch.setattr(fast, "_BLOCK", 7)
    monkeypatch.setattr(fast, "_STRETCH", 30)
    assert read(texts, Analyser(language)) == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_largest_inputs_do_not_saturate(seed):
    random = np.random.default_rng(seed)
    weights = random.choice(np.float32([-1, -0.9, 0.3, 0.9, 1]), (288, 96))
    graph = Graph()
    product = encoder._product(graph, graph.input("rows", "uint8"), np.float32(1), weights, np.zeros(96, np.float32))
    session = graph.session(product)
    (one_at_a_time,) = session({"rows": (128 + np.eye(288)).astype(np.uint8)})
    (all_at_once,) = session({"rows": np.full((8, 288), 255, np.uint8)})
    assert np.allclose(one_at_a_time, weights, atol=0.01)
    assert np.allclose(all_at_once, 127 * one_at_a_time.sum(axis=0), atol=0.05)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "en",
            "I can't say the old hotel's rooms (about $120.50, e.g. in May) aren't \"fine\"; we'd go.",
        ),
        ("de", "Das Preis-Leistungs-Verhältnis ist z.B. am 3. Mai (ca. 4,50 €) „gut“, geht es besser?"),
    ],
)
def test_tidy_text_has_spacys_tokens(language, text):
    found = analyser(language).tokenize([Passage(text)])
    assert [found.forms[number] for number in found.form] == [token.text for token in spacy.blank(language)(text)]


@given(texts=st.lists(st.text(min_size=1, max_size=120), min_size=1, max_size=8), seed=st.integers(0, 20))
def test_words_are_hashed_and_shaped_as_by_spacy(texts, seed):
    hashes = text_hashes(texts)
    assert hashes.tolist() == list(map(hash_string, texts))
    assert np.array_equal(row_hashes(hashes, seed), NumpyOps().hash(hashes, seed))
    assert list(map(_shape, texts)) == list(map(word_shape, texts))
