"""Each thing that a user can ask for, through each interface that offers it.

In commands and routes, {c} is the corpus, {noun} and {adjective} are frequent words of its language, and {file} is a
scratch path. They are in an order in which each finds what it needs.
"""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from sentidb.questions.catalogue import QUESTIONS
from sentidb.questions.parameters import REQUIRED

TEXT = "Not the quiet room that we were promised."


class Operation(NamedTuple):
    command: str | None
    call: Callable | None = None  # takes the warehouse and a namespace of the same names
    route: str | None = None
    once: bool = False  # it changes something, or takes long; Python would only spare the start-up
    verb: str | None = None  # the Python call's name, where `call` does not show it


def asking(name, **given):
    """A declared question, through all its interfaces. What it needs is filled in."""
    question = QUESTIONS[name]
    needed = {"word": "{adjective}", "about": "{noun}", "lemma": "{noun}", "query": "{noun}", "other": "{other}"}
    given = {key: needed[key] for key, each in question.parameters.items() if each.default is REQUIRED} | given
    given |= {"label": "negative"} if "against" in question.parameters else {}
    line, in_url = [question.command, "{c}"], {}
    for key, value in given.items():
        parameter = question.parameters[key]
        line.append(value if parameter.default is REQUIRED or parameter.help.argument else f"--{key} {value}")
        in_url[parameter.help.in_url or key] = value

    def call(warehouse, names):
        return warehouse.ask(name, names.c, **{key: value.format(**vars(names)) for key, value in given.items()})

    return Operation(" ".join(line), call, f"{question.route}?{urlencode(in_url, safe='{}')}", verb=name)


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
    Operation("models {c}", lambda w, a: w.models(a.c), "models"),
    Operation(f"classify {{c}} '{TEXT}'", lambda w, a: w.classify(a.c, TEXT), "classify"),
    Operation("export-model {c} {file}.model", once=True),
    Operation("label {c}", once=True),
    Operation("evaluate {c} --folds 2", once=True),
    Operation("sql 'select 1'", lambda w, a: w.sql("select 1")),
    Operation("topic suggest {c}", once=True),
    Operation("topic set {c} main {noun}", lambda w, a: w.set_topic(a.c, "main", a.noun)),
    asking("topics"),
    Operation("topic remove {c} main", once=True),
    *(asking(name) for name in QUESTIONS if name not in ("topics", "trend")),
    asking("trend", word="{noun}"),
    Operation("word {c} {adjective}", lambda w, a: w.word(a.c, a.adjective)),
    Operation("report {c} {file}.html", lambda w, a: w.report_html(a.c), "report"),
    Operation("status", lambda w, a: w.status()),
    Operation("url", lambda w, a: w.url()),
    Operation("upgrade", lambda w, a: w.upgrade()),
    Operation("schedule remove {c}", once=True),
    Operation("relearn {c}", once=True),
    Operation("reindex {c}", once=True),
    Operation("check {c}", once=True),
    Operation("reanalyse {c}", once=True),
    Operation("delete {c} --item none-such", once=True),
]
