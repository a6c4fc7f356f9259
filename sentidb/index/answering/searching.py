"""Counts a query's matches by label, and scores them with the SQL formulas."""

from collections import Counter
from typing import Any

import numpy as np
from psycopg.rows import dict_row

from sentidb.index.answering.hits import Candidate, Choice, describe
from sentidb.index.answering.matching import Matcher
from sentidb.index.answering.resolving import resolve
from sentidb.index.answering.scope import Scope
from sentidb.index.queries.query import Query, words_of
from sentidb.index.schema import LABELS
from sentidb.index.segments.reading import SegmentReader
from sentidb.index.updating import Index
from sentidb.text.arrays import Numbers

_COUNTS = ("sentences", *LABELS.values())
_PMI = """
    sentidb.pmi(%(positive)s, %(negative)s, sentences_positive, sentences_negative) as pmi_positive,
    sentidb.pmi(%(negative)s, %(positive)s, sentences_negative, sentences_positive) as pmi_negative,
    sentidb.delta_tfidf(
        %(tf_positive)s, %(tf_negative)s, %(df)s, documents_positive, documents_negative
    ) as delta_tfidf
"""
_CMI = """,
    sentidb.cmi(
        %(both_positive)s, %(both_negative)s, %(given_positive)s, %(given_negative)s,
        sentences_positive, sentences_negative
    ) as cmi_positive,
    sentidb.cmi(
        %(both_negative)s, %(both_positive)s, %(given_negative)s, %(given_positive)s,
        sentences_negative, sentences_positive
    ) as cmi_negative
"""
_TOTALS = ("sentences_positive", "sentences_negative", "documents_positive", "documents_negative")
_FROM_TOTALS = "from (select " + ", ".join(f"%({name})s as {name}" for name in _TOTALS) + ") as totals"


def search(index: Index, query: Query, given: Query | None, scope: Scope, choice: Choice) -> dict[str, Any]:
    """Counts are over all languages. Scores are those of the language with the most labelled matches."""
    tallies: dict[str, Counter[str]] = {}
    resolutions = {}
    queries = [query, given] if given else [query]
    candidates: list[Candidate] = []
    for code in index.languages(scope.language):
        resolutions[code] = resolve(index, code, (word for each in queries for word in words_of(each)))
        tally = tallies[code] = Counter()
        for reader in index.readers(code):
            matcher = Matcher(reader, resolutions[code])
            inside = scope.holds(reader)
            counts = matcher.occurrences(query) * inside
            tally.update(_tally(reader, counts))
            if given:
                condition = matcher.occurrences(given) * inside
                counts = counts * (condition > 0)
                tally.update(_tally(reader, condition, "given_") | _tally(reader, counts, "both_"))
            candidates = choice.best(candidates, reader, counts)

    def evidence(code: str) -> tuple[int, ...]:
        tally = tallies[code]
        labelled = (tally[f"{part}positive"] + tally[f"{part}negative"] for part in ("both_", ""))
        return *labelled, tally["sentences"]

    ranking = sorted(tallies, key=evidence, reverse=True)
    by_language = [_result(index, scope, code, tallies[code], tallies[code], bool(given)) for code in ranking]
    main = ranking[0] if ranking else scope.language
    result = _result(
        index, scope, main, sum(tallies.values(), Counter()), tallies.get(main or "", Counter()), bool(given)
    )
    return result | {
        "languages": [each for each in by_language if each["sentences"]],
        "hits": describe(index.connection, candidates, queries, resolutions),
    }


def matching_reviews(index: Index, query: Query, language: str | None) -> list[int]:
    """The ids of the reviews that have a matching sentence."""
    found: set[int] = set()
    for code in index.languages(language):
        resolution = resolve(index, code, words_of(query))
        for reader in index.readers(code):
            found.update(reader.column("review_id")[Matcher(reader, resolution).occurrences(query) > 0].tolist())
    return sorted(found)


def _tally(reader: SegmentReader, occurrences: Numbers, prefix: str = "") -> dict[str, int]:
    found = np.flatnonzero(occurrences > 0)
    sign, review_id = reader.column("sign")[found], reader.column("review_id")[found]
    tally = {"sentences": len(found), "df": 0}
    for value, label in LABELS.items():
        chosen = sign == value
        tally[label] = int(np.count_nonzero(chosen))
        if abs(value) == 1:
            tally[f"tf_{label}"] = int(occurrences[found[chosen]].sum())
            tally["df"] += int(np.count_nonzero(np.diff(review_id[chosen], prepend=-1)))
    return {prefix + name: count for name, count in tally.items()}


def _result(
    index: Index, scope: Scope, language: str | None, counted: Counter[str], scored: Counter[str], conditional: bool
) -> dict[str, Any]:
    names = ["tf_positive", "tf_negative", "df"]
    names += [part + label for part in ("", "given_", "both_") for label in ("positive", "negative")]
    totals = scope.totals(language)
    parameters = {name: float(scored[name]) for name in names} | {name: float(totals[name]) for name in _TOTALS}
    statement = "select" + _PMI + (_CMI if conditional else "") + _FROM_TOTALS
    scores = index.connection.cursor(row_factory=dict_row).execute(statement, parameters).fetchall()[0]
    result = {name: counted[name] for name in _COUNTS} | {"language": language} | scores
    if conditional:
        result |= {part: {name: counted[f"{part}_{name}"] for name in _COUNTS} for part in ("given", "both")}
    return result
