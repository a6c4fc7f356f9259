"""Asking a declared question, and saying where its answer is cut, sampled or empty."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from psycopg import sql

from sentidb.questions.asked import Asked
from sentidb.questions.calls import rows_of
from sentidb.questions.declaration import Question
from sentidb.questions.slices import Slice
from sentidb.rows import Rows

_LABELLER = sql.SQL("select model from sentidb.labellers where corpus = {}")


def answer(question: Question, corpus: Asked, given: Mapping[str, Any]) -> Rows:
    arguments = question.arguments(given)
    slices = {name: named_as_stored(corpus, part) for name, part in arguments.items() if isinstance(part, Slice)}
    rows = _counted(question, corpus, arguments | slices)
    if _is_empty(rows):
        corpus.require()
        corpus.require_aspects()
    for part, name in zip(slices.values(), ("slice", "second slice"), strict=False):
        _explain(rows, question, corpus, part, name)
    if _is_empty(rows) and not rows.notes:
        rows.notes.append(f"Nothing found. {question.if_empty}".strip())
    for row in corpus.select(_LABELLER.format(corpus.name)):
        rows.notes.append(f"Reviews without a rating are model-labelled, by {row['model']}.")
    return rows


def _is_empty(rows: Rows) -> bool:
    """A search that was asked for no hits has still counted its sentences."""
    return not rows and not rows.facts.get("sentences")


def _counted(question: Question, corpus: Asked, arguments: dict[str, Any]) -> Rows:
    """Asks for one row too many, to know whether there are more."""
    count: int = arguments.get("count") or 0
    spare = {"count": count + 1} if count and not question.reordered else {}
    query = question.function(corpus, **arguments | spare)
    found = query if isinstance(query, Rows) else corpus.select(query)
    rows = Rows((), found.columns, found.sql)
    rows.facts, rows.notes = found.facts, list(found.notes)
    sections = question.sections_of(arguments)
    seen: Counter[tuple[Any, ...]] = Counter()
    for row in found:
        seen[section := tuple(row[name] for name in sections)] += 1
        if not spare or seen[section] <= count:
            rows.append(row)
            if question.tidy:
                question.tidy(row)
    rows.cut = len(rows) < len(found) if spare else bool(count) and count in seen.values()
    if spare and not isinstance(query, Rows):
        exact = question.function(corpus, **arguments)
        assert not isinstance(exact, Rows)
        rows.sql = exact.as_string()
    return rows


def named_as_stored(corpus: Asked, part: Slice) -> Slice:
    named = {name: getattr(part, name) for name in ("aspect", "praises", "criticises")}
    stored: dict[str, Any] = {name: corpus.aspect(about, part.language) for name, about in named.items() if about}
    return replace(part, **stored) if stored else part


def _explain(rows: Rows, question: Question, corpus: Asked, part: Slice, name: str) -> None:
    if not _is_empty(rows) and not part.sample:
        return
    size = corpus.select(rows_of("slice_summary", corpus, slice=part))[0]
    reviews = size["reviews"]
    counted = min(reviews, part.sample) if part.sample and question.samples_always else size["counted"]
    if counted < reviews:
        rows.samples.append({"reviews": reviews, "counted": counted})
        rows.notes.append(f"The {name} has {reviews:,} reviews; figures may rest on {counted:,} of them.")
    if not reviews:
        rows.notes.append(f"No review is in the {name}.")
