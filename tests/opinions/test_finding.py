"""Opinions from text alone. The cases are model-written."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.agreement import Found, agreement, target_words
from sentidb.languages import LANGUAGES
from sentidb.opinions.finding import find_opinions
from sentidb.opinions.phrasebook import read_phrasebook
from sentidb.text.analyser import analyser
from sentidb.text.analysis import Passage

CASES = [
    json.loads(line)
    for file in sorted(Path(__file__).parent.glob("*cases.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]


def opinions_of(texts, language="en", candidates=False):
    """For each text: target, aspect, expression and polarity."""
    analysis = analyser(language).analyse([Passage(text) for text in texts])
    found = find_opinions(language, analysis)
    rows = [[] for _ in texts]
    for number in np.flatnonzero((found.polarity != 0) | candidates):
        passage = analysis.sentences.passage[found.sentence[number]]
        target = aspect = None
        if found.aspect[number] >= 0:
            target = texts[passage][
                analysis.start[found.target_first[number]] : analysis.end[found.target_last[number]]
            ]
            aspect = found.aspects[found.aspect[number]]
        rows[passage].append((target, aspect, found.expressions[found.expression[number]], found.polarity[number]))
    return rows


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_a_case_gives_its_opinions_and_no_other_polarity(case):
    (found,) = opinions_of([case["text"]], case["language"])
    for name, sign in ("praise", 1), ("criticism", -1):
        targets = [target for target, _, _, polarity in found if polarity * sign > 0]
        wanted = case.get(name, False)
        assert bool(targets) == bool(wanted), found
        if isinstance(wanted, list):
            assert set(wanted) <= {word for target in targets for word in target_words(target)}, found


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("en", "The front desk was rude.", [("front desk", "rude")]),
        ("en", "Battery lives are too short.", [("battery life", "too short")]),
        ("en", "The lifts didn't work.", [("lift", "not work")]),
        ("en", "No air conditioning.", [("air conditioning", "no air conditioning")]),
        ("en", "The lid leaks.", [("lid", "leak")]),
        ("en", "The owner laughed off the bedbugs.", [("bedbug", "bedbug")]),
        ("en", "Never again.", [(None, "never again")]),
        ("en", "The sheets and towels were dirty.", [("sheet", "dirty"), ("towel", "dirty")]),
        ("en", "I bought a kettle. It leaks.", [("kettle", "leak")]),
        ("de", "Die Anmeldung funktioniert nicht.", [("anmeldung", "nicht funktionieren")]),
        ("de", "Keine Probleme mit dem Deckel.", [("deckel", "kein problem")]),
    ],
)
def test_aspects_and_expressions_are_named_in_their_base_form(language, text, names):
    assert [(aspect, expression) for _, aspect, expression, _ in opinions_of([text], language)[0]] == names


def test_words_of_degree_make_an_opinion_stronger_or_weaker():
    texts = [f"The room was {degree} dirty." for degree in ("slightly", "", "very")]
    weak, plain, strong = (found[0][3] for found in opinions_of(texts))
    assert -1 <= strong < plain < weak < 0


def test_a_word_that_depends_on_its_subject_is_a_candidate_and_a_colour_is_none():
    spicy, brown = opinions_of(["The sauce was spicy.", "The sofa was brown."], candidates=True)
    assert spicy == [("sauce", "sauce", "spicy", 0)]
    assert brown == []


@given(st.sampled_from(list(LANGUAGES)), st.data())
def test_a_text_has_the_same_opinions_in_any_batch(language, data):
    texts = [case["text"] for case in CASES if case["language"] == language]
    words = st.lists(st.sampled_from(" ".join(texts).split()), max_size=12).map(" ".join)
    batch = data.draw(st.lists(st.sampled_from(texts) | words | st.text(max_size=8), max_size=5))
    together = opinions_of(batch, language, candidates=True)
    assert together == [opinions_of([text], language, candidates=True)[0] for text in batch]
    assert all(-1 <= polarity <= 1 and expression for found in together for _, _, expression, polarity in found)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_no_expression_both_praises_and_criticises(language):
    signs = {}
    for entry in read_phrasebook(language.folder / "opinions").entries:
        if entry.polarity:
            signs.setdefault((entry.elements, entry.opens, entry.closes), set()).add(entry.polarity > 0)
    assert len(signs) > 2000
    assert [key for key, found in signs.items() if len(found) > 1] == []


def test_the_measures_on_a_worked_example():
    def label(target, polarity):
        return {"target": target, "polarity": polarity}

    labelled = [
        [label("the bed", "negative"), label("view", "positive")],
        [label("staff", "negative")],
        [label("pool", "positive")],
    ]
    found = [[Found("Bed", -0.5), Found("sea view", 1)], [Found("staff", 0.5)], [Found("the bar", -1), Found(None, 1)]]
    assert agreement(labelled, found) == pytest.approx((1 / 2, 1 / 2, 1 / 2, 3 / 4, 1 / 3))


def test_criticism_outweighs_praise_of_the_same_strength():
    (found,) = opinions_of(["The room was dirty and spacious."])
    assert len(found) == 2
    assert sum(polarity for *_, polarity in found) < 0


def test_a_known_word_is_never_taken_for_a_misspelling():
    assert opinions_of(["We ate a supper at eight.", "The host was fiendly."]) == [
        [],
        [("host", "host", "friendly", pytest.approx(0.48))],
    ]


def test_a_clause_ends_before_a_bracket_that_opens_the_next():
    text = "Poor service (as ever)."
    analysis = analyser("en").analyse([Passage(text)])
    assert text[: analysis.end[find_opinions("en", analysis).clause_last[0]]] == "Poor service"
