"""Shows the analyser's columns as tokens, for tests."""

import json
from pathlib import Path
from typing import NamedTuple

from sentidb.text.analyser import analyser
from sentidb.text.analysis import Passage

# All cases are model-written, but for three examples from Saad and Mathiak (2013).
CASES = [
    json.loads(line)
    for name in ("language.jsonl", "more_language.jsonl")
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
]


class Token(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str
    negated: bool
    noun: str | None


def case_texts(language):
    return [case["text"] for case in CASES if case["language"] == language]


def by_passage(analysis, count):
    """For each passage its sentences, each as its start, its end and its tokens."""
    terms = [analysis.terms[number] for number in analysis.term]
    tokens = [
        Token(*term, bool(negated), terms[noun].lemma if noun >= 0 else None)
        for term, negated, noun in zip(terms, analysis.negated, analysis.noun, strict=True)
    ]
    found = analysis.sentences
    passages = [[] for _ in range(count)]
    for number, passage in enumerate(found.passage):
        first, last = found.bounds[number : number + 2]
        passages[passage].append((int(found.start[number]), int(found.end[number]), tokens[first:last]))
    return passages


def read(texts, using):
    return by_passage(using.analyse([Passage(text) for text in texts]), len(texts))


def sentences(text, language="en"):
    return [tokens for _, _, tokens in read([text], analyser(language))[0]]


def tokens(text, language="en"):
    return [token for sentence in sentences(text, language) for token in sentence]
