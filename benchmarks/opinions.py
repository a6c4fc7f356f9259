"""Opinions without ratings, on the labelled sentences of M-ABSA (Wu et al. 2025)."""

import gzip
import json
import re

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.agreement import Found, agreement, mean_agreement
from benchmarks.harness import Figure
from sentidb.text.analyser import analyser
from sentidb.text.analysis import Passage

SUBJECTS = ["hotel", "laptop", "phone", "restaurant"]
TARGETS = {"complaints": 0.55, "praise": 0.70, "precision": 0.82, "targets": 0.60, "skew": 0.08}
_CLAUSE = re.compile(r"[.!?;]+|\b(?:but|however|although|though|aber|jedoch|allerdings|obwohl)\b", re.IGNORECASE)


def run(bench):
    vader = SentimentIntensityAnalyzer()
    peers = {
        "en": ("VADER on clauses", lambda clause: vader.polarity_scores(clause)["compound"]),
        "de": ("SentiWS on clauses", _sentiws(bench)),
    }
    for language, (peer, score) in peers.items():
        ours, theirs = [], []
        for subject in SUBJECTS:
            name = f"{language}-{subject}-test"
            with gzip.open(bench.data / "opinions" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
                records = list(map(json.loads, lines))
            texts, labels = [record["text"] for record in records], [record["opinions"] for record in records]
            ours.append(agreement(labels, _stored(bench, name, language, texts)))
            theirs.append(agreement(labels, _by_clause(language, texts, score)))
        for measure, our, their in zip(TARGETS, mean_agreement(ours), mean_agreement(theirs), strict=True):
            target, is_skew = TARGETS[measure], measure == "skew"
            shown = "{:.2f}" if is_skew else "{:.1%}"
            yield Figure(
                f"{language}: {measure}",
                shown.format(our),
                f"{peer}: {shown.format(their)}",
                target=shown.format(target),
                met=our <= target if is_skew else our >= target,
            )


def _stored(bench, name, language, texts):
    """Each file is a corpus of its own, without labels."""
    corpus = f"opinions-{name}"
    rows = [{"id": number, "text": text} for number, text in enumerate(texts)]
    bench.warehouse.ingest(rows, corpus=corpus, language=language, id="id")
    found = [[] for _ in texts]
    for row in bench.warehouse.sql(
        "select external_id, target, polarity from opinions join reviews using (corpus, review_id) where corpus = %s",
        [corpus],
    ):
        found[int(row["external_id"])].append(Found(row["target"], row["polarity"]))
    return found


def _by_clause(language, texts, score):
    """A clause's score goes to each of its nouns."""
    clauses = [
        (number, clause) for number, text in enumerate(texts) for clause in _CLAUSE.split(text) if clause.strip()
    ]
    analysis = analyser(language).analyse([Passage(clause) for _, clause in clauses])
    nouns = [[] for _ in clauses]
    passages = np.repeat(analysis.sentences.passage, np.diff(analysis.sentences.bounds))
    for passage, term in zip(passages, analysis.term, strict=True):
        if analysis.terms[term].pos == "NOUN":
            nouns[passage].append(analysis.terms[term].form)
    found = [[] for _ in texts]
    for (number, clause), its_nouns in zip(clauses, nouns, strict=True):
        if abs(polarity := score(clause)) >= 0.05:
            found[number] += [Found(noun, polarity) for noun in its_nouns or [None]]
    return found


def _sentiws(bench):
    """VADER knows no German. This sums SentiWS's weights, and turns the sum where the clause is negated."""
    weights = {}
    for file in bench.data.glob("lexicons/SentiWS*"):
        for line in file.read_text(encoding="utf-8").lower().splitlines():
            word, weight, *forms = line.split("\t")
            weights |= dict.fromkeys([word.partition("|")[0], *",".join(forms).split(",")], float(weight))

    def score(clause):
        words = re.findall(r"\w+", clause.lower())
        is_negated = any(word == "nicht" or word.startswith("kein") for word in words)
        return np.sign(sum(weights.get(word, 0) for word in words)) * (-1 if is_negated else 1)

    return score
