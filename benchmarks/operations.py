"""Each thing that a user can ask for, through each interface that offers it.

In commands and routes, {c} is the corpus, {noun} and {adjective} are frequent words of its language, and {file} is a
scratch path. They are in an order in which each finds what it needs.
"""

from collections.abc import Callable
from typing import NamedTuple

from sentidb.questions.slices import Slice

ONE_LABEL = Slice(label="negative", sample=3000)
TEXT = "Not the quiet room that we were promised."


class Operation(NamedTuple):
    command: str | None
    call: Callable | None = None  # takes the warehouse and a namespace of the same names
    route: str | None = None
    once: bool = False  # it changes something, or takes long; Python would only spare the start-up


OPERATIONS = [
    Operation("lexicon recompute {c}", once=True),
    Operation("lexicon override {c} {noun} 0.5", once=True),
    Operation("lexicon use {c} latest", lambda w, a: w.lexicon.use(a.c, "latest")),
    Operation("lexicon list {c}", lambda w, a: w.lexicon.list(a.c), "lexicon-versions"),
    Operation("lexicon show {c}", lambda w, a: w.lexicon.show(a.c, top=20), "lexicon"),
    Operation("lexicon diff {c}", lambda w, a: w.lexicon.diff(a.c), "lexicon-diff"),
    Operation("lexicon export {c} {file}.csv", once=True),
    Operation("lexicon import {file}.csv --name {c}", once=True),
    Operation("lexicon bases", lambda w, a: w.lexicon.bases()),
    Operation("schedule add {c} --cron @daily --now", once=True),
    Operation("schedule run --once", once=True),
    Operation("schedule list", lambda w, a: w.schedule.list()),
    Operation("schedule history", lambda w, a: w.schedule.history()),
    Operation("train {c}", once=True),
    Operation("retrain {c}", once=True),
    Operation("predict {c}", lambda w, a: w.predict(a.c)),
    Operation("models {c}", lambda w, a: w.models(a.c)),
    Operation(f"classify {{c}} '{TEXT}'", lambda w, a: w.classify(a.c, TEXT), "classify"),
    Operation("evaluate {c} --folds 2", once=True),
    Operation("sql 'select 1'", lambda w, a: w.sql("select 1")),
    Operation("words {c}", lambda w, a: w.words(a.c), "words"),
    Operation(None, lambda w, a: w.word_map(a.c), "word-map"),
    Operation(None, lambda w, a: w.summary(a.c), "summary"),
    Operation(None, lambda w, a: w.loads(a.c), "loads"),
    Operation(None, lambda w, a: w.word_scores(a.c, a.adjective), "word?word={adjective}"),
    Operation(None, lambda w, a: w.word_pairs(a.c, a.adjective), "pairs?word={adjective}"),
    Operation("word {c} {adjective}", lambda w, a: w.word(a.c, a.adjective)),
    Operation("trend {c} {noun}", lambda w, a: w.trend(a.c, a.noun), "trend?word={noun}"),
    Operation("quotes {c} {noun}", lambda w, a: w.quotes(a.c, a.noun), "quotes?word={noun}"),
    Operation("aspects {c}", lambda w, a: w.aspects(a.c), "aspects"),
    Operation(
        "compare {c} --label negative --sample 3000",
        lambda w, a: w.compare(a.c, ONE_LABEL),
        "compare-words?label=negative",
    ),
    Operation(None, lambda w, a: w.compare_aspects(a.c, ONE_LABEL), "compare-aspects?label=negative"),
    Operation(None, lambda w, a: w.compare_sizes(a.c, ONE_LABEL), "compare-summary?label=negative"),
    Operation("flips {c}", lambda w, a: w.flips(a.c), "flips"),
    Operation("differences {c} {other}", lambda w, a: w.differences(a.c, a.other), "differences?other={other}"),
    Operation("phrases {c}", lambda w, a: w.phrases(a.c), "phrases"),
    Operation("items {c}", lambda w, a: w.items(a.c), "items"),
    Operation("topic set {c} main {noun}", lambda w, a: w.set_topic(a.c, "main", a.noun)),
    Operation("topic list {c}", lambda w, a: w.topics(a.c), "topics"),
    Operation("topic remove {c} main", once=True),
    Operation("search {c} {noun}", lambda w, a: w.search(a.c, a.noun), "search?query={noun}"),
    Operation("collocates {c} {noun}", lambda w, a: w.collocates(a.c, a.noun), "collocates?query={noun}"),
    Operation("concordance {c} {noun}", lambda w, a: w.concordance(a.c, a.noun)),
    Operation("status", lambda w, a: w.status()),
    Operation("url", lambda w, a: w.url()),
    Operation("upgrade", lambda w, a: w.upgrade()),
    Operation("schedule remove {c}", once=True),
    Operation("reindex {c}", once=True),
    Operation("check {c}", once=True),
    Operation("reanalyse {c}", once=True),
    Operation("delete {c} --item none-such", once=True),
]
