"""Classifies texts that are not stored, and explains the results."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from sentidb import workers
from sentidb.models import catalogue
from sentidb.models.evidence import evidence
from sentidb.models.given import Span, analyse
from sentidb.models.predictions import verdicts
from sentidb.models.settings import LABELS
from sentidb.rows import Row
from sentidb.store.database import Database

COLUMNS = (
    "line", "id", "title", "text", "language", "model", "label", "stars", "score", "probability",
    "probabilities", "note", "evidence",
)  # fmt: skip
NO_EVIDENCE = "no evidence: no word in this text tips the model either way"

_BATCH_CHARACTERS = 500_000
# Below this, workers would still be starting when one process had finished.
_CHARACTERS_FOR_WORKERS = 4_000_000


class Text(NamedTuple):
    """A text, with the start of its result. One that already has a note is passed through."""

    row: Row
    spans: list[Span]


def classify(
    database: Database, model: catalogue.Model, texts: Iterable[Text], characters: int, most_words: int
) -> Iterator[Row]:
    """A result for each text, in their order."""
    work = partial(_classify_batch, database, model, most_words)
    if characters < _CHARACTERS_FOR_WORKERS or workers.core_count() == 1:
        yield from chain.from_iterable(rows for _, rows in map(work, enumerate(_batches(texts))))
        return
    early: dict[int, list[Row]] = {}
    due = 0
    with workers.local_pool() as pool:
        for number, rows in workers.run_all(pool, work, enumerate(_batches(texts)), 4 * workers.core_count()):
            early[number] = rows
            while due in early:
                yield from early.pop(due)
                due += 1


def _batches(texts: Iterable[Text]) -> Iterator[list[Text]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += 1 + sum(len(span.passage.text) for span in text.spans)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _classify_batch(
    database: Database, model: catalogue.Model, most_words: int, task: tuple[int, list[Text]]
) -> tuple[int, list[Row]]:
    number, batch = task
    texts = [Text(dict.fromkeys(COLUMNS) | row | {"model": model.name, "evidence": []}, spans) for row, spans in batch]
    for row, _ in texts:
        if not row["note"] and row["language"] not in model.languages:
            row["note"] = (
                f"no evidence: the text seems to be in {row['language']}, but the model learned "
                f"{' and '.join(model.languages)}. If that is wrong, give --language"
            )
    for language in model.languages:
        if chosen := [text for text in texts if text.row["language"] == language and not text.row["note"]]:
            _fill_in(database, model, language, chosen, most_words)
    return number, [text.row for text in texts]


def _fill_in(database: Database, model: catalogue.Model, language: str, texts: list[Text], most_words: int) -> None:
    settings = model.settings
    with database.connection() as connection:
        classifier = catalogue.load(connection, model)
        given = analyse(connection, language, [text.spans for text in texts], settings.tagged)
        decisions = classifier.decide(connection, given.documents, explain=most_words > 0)
    reasons = evidence(given, decisions.credit, most_words) if most_words else [[] for _ in texts]
    names = []
    if decisions.probabilities.shape[1]:
        names = [settings.class_name(value) for value in classifier.weights["classes"].tolist()]
    for text, sign, stars, score, probability, probabilities, found in zip(
        texts, *verdicts(settings, decisions), decisions.probabilities.round(6).tolist(), reasons, strict=True
    ):
        if sign is None:
            text.row["note"] = NO_EVIDENCE
            continue
        text.row.update(label=LABELS[sign], stars=stars, score=score, probability=probability, evidence=found)
        text.row["probabilities"] = dict(zip(names, probabilities, strict=True)) or None
