"""What holds for any text."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentidb.errors import SentidbError
from sentidb.languages import LANGUAGES
from sentidb.text import analyser as analyser_module
from sentidb.text.analyser import Analyser, analyser
from sentidb.text.analysis import MAX_SENTENCE_TOKENS, Passage
from sentidb.text.cleaning import clean
from sentidb.text.tagging import embeddings
from tests.text.reading import CASES, by_passage, case_texts, read

WORDS = sorted({word for case in CASES for word in case["text"].split()})
ODDITIES = [
    "\n",
    "\r\n\r\n",
    "\xa0",
    "<br>",
    "<b>",
    "&amp;",
    "&#0;",
    "&nbsp;",
    "&",
    "<",
    "\u0301",
    "\u200b",
    "\ud800",
    "İ",
    "[b]",
    "_x000D_",
    "Ã¤",
    "â€™",
    "ðŸ˜€",
    "-",
    '"',
]
pieces = st.one_of(st.sampled_from(WORDS), st.sampled_from([" "] * 8 + ODDITIES), st.text(max_size=3))
texts = st.builds(str.join, st.sampled_from(["", " "]), st.lists(pieces, max_size=30))
passages = st.lists(st.builds(Passage, texts, st.booleans()), max_size=6)
languages = pytest.mark.parametrize("language", LANGUAGES)


@languages
@given(batch=passages)
def test_a_passage_does_not_depend_on_its_batch(language, batch):
    together = by_passage(analyser(language).analyse(batch), len(batch))
    assert together == [by_passage(analyser(language).analyse([passage]), 1)[0] for passage in batch]


@languages
def test_rules_do_not_look_into_the_next_passage(language):
    """Texts cut at every space end and start with all kinds of words."""
    cuts = [(text, space.start()) for text in case_texts(language) for space in re.finditer(" ", text)]
    halves = [half for text, cut in cuts for half in (text[:cut], text[cut:])]
    apart = read([text for half in halves for text in (half, ".")], analyser(language))[::2]
    assert read(halves, analyser(language)) == apart


@languages
@given(batch=passages)
def test_tokenize_agrees_with_analyse(language, batch):
    tokens, analysis = analyser(language).tokenize(batch), analyser(language).analyse(batch)
    assert [tokens.forms[n] for n in tokens.form] == [analysis.terms[n].form for n in analysis.term]
    assert len(set(tokens.forms)) == len(tokens.forms)
    assert len(set(analysis.terms)) == len(analysis.terms) == len(set(analysis.term))
    for column in ("bounds", "passage", "start", "end"):
        assert np.array_equal(getattr(tokens.sentences, column), getattr(analysis.sentences, column))


@languages
@given(batch=passages)
def test_sentences_hold_all_of_the_clean_text(language, batch):
    for passage, sentences in zip(batch, by_passage(analyser(language).analyse(batch), len(batch)), strict=True):
        assert not passage.whole or len(sentences) <= 1
        done = 0
        for start, end, tokens in sentences:
            assert done <= start < end <= len(passage.text)
            assert all(token.form and token.lemma for token in tokens)
            assert "".join(token.form for token in tokens) == "".join(clean(passage.text[start:end]).split())
            done = end
        forms = [token.form for _, _, tokens in sentences for token in tokens]
        assert "".join(forms) == "".join(clean(passage.text).split())


@languages
@given(batch=passages)
def test_a_pair_is_an_adjective_and_a_noun_of_its_sentence(language, batch):
    analysis = analyser(language).analyse(batch)
    for place in np.flatnonzero(analysis.noun >= 0):
        pair = [place, analysis.noun[place]]
        assert [analysis.terms[number].pos for number in analysis.term[pair]] == ["ADJ", "NOUN"]
        assert analysis.head[pair[1]] in (pair[1], -1)
        assert len(set(np.searchsorted(analysis.sentences.bounds, pair, side="right"))) == 1


@languages
def test_results_do_not_depend_on_the_caches(language, monkeypatch):
    cases = case_texts(language) * 2
    expected = read(cases, analyser(language))
    monkeypatch.setattr(analyser_module, "_MOST_WORDS", 100)
    monkeypatch.setattr(embeddings, "_ROWS", 8)
    forgetful = Analyser(language)
    assert [read([text], forgetful)[0] for text in cases] == expected
    assert len(forgetful._vocabulary.words) < 200


@languages
@given(batch=passages)
def test_clauses_and_noun_phrases_stay_within_their_sentence(language, batch):
    analysis = analyser(language).analyse(batch)
    sentence = np.repeat(np.arange(len(analysis.sentences.passage)), np.diff(analysis.sentences.bounds))
    assert (np.diff(analysis.clause) >= np.diff(sentence)).all()
    inside = np.flatnonzero(analysis.head >= 0)
    heads = analysis.head[inside]
    assert (heads >= inside).all()
    assert (analysis.head[heads] == heads).all()
    assert (sentence[heads] == sentence[inside]).all()


def test_threads_share_an_analyser():
    cases = case_texts("en")
    shared = Analyser("en")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: read([text], shared)[0], cases)) == read(cases, analyser("en"))


@languages
@pytest.mark.parametrize(
    "unit", ["a", "!", "(", "'", "$", "-x", "a.", "1,", "😍", "<a ", "&amp", "not ", "good ", "in it "]
)
def test_a_long_repetition_is_cut_into_sentences_that_fit(language, unit):
    text = unit * 8_000
    analysis = analyser(language).analyse([Passage(text, whole=True)])
    assert np.diff(analysis.sentences.bounds).max() <= MAX_SENTENCE_TOKENS
    assert sum(len(analysis.terms[number].form) for number in analysis.term) == len(text.replace(" ", ""))


def test_an_unknown_language_is_refused():
    with pytest.raises(SentidbError, match="en or de"):
        analyser("fr")


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from sentidb.languages import analyser_version; analyser_version()", "numpy"),
        ("from sentidb.text.analyser import analyser; analyser('en').tokenize([])", "onnxruntime"),
        ("from sentidb.text.analyser import *; analyser('en').analyse([Passage('Fine')])", "spacy"),
    ],
)
def test_light_uses_import_no_heavy_library(code, unwanted):
    analyser("en").analyse([Passage("This fills the cache.")])
    subprocess.run([sys.executable, "-c", f"{code}; import sys; assert {unwanted!r} not in sys.modules"], check=True)
