"""Classifies texts that are not stored, and explains the results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from sentidb import workers
from sentidb.labels import LABELS
from sentidb.models import catalogue
from sentidb.models.algorithm import Job
from sentidb.models.classifier import Classifier
from sentidb.models.evidence import evidence
from sentidb.models.inputs.given import FindWords, Text, analyse
from sentidb.models.predictions import signs_of, verdicts
from sentidb.rows import Row
from sentidb.store.database import Database
from sentidb.store.vocabulary import find_words

COLUMNS = (
    "line", "id", "title", "text", "language", "model", "label", "stars", "score", "probability",
    "probabilities", "note", "evidence",
)  # fmt: skip
NO_EVIDENCE = "no evidence: no word in this text tips the model either way"

_BATCH_CHARACTERS = 500_000
# Below this, workers would still be starting when one process had finished.
_CHARACTERS_FOR_WORKERS = 4_000_000


class Wanted(NamedTuple):
    """What a result holds beside its label."""

    phrases: int  # of evidence, at most
    opinions: bool


class TextJudge(NamedTuple):
    """All that it takes to classify texts, with a database or without."""

    name: str
    classifier: Classifier
    job: Job
    find_words: FindWords
    wanted: Wanted

    def results(self, batch: list[Text]) -> list[Row]:
        languages = self.classifier.languages
        texts = [
            Text(dict.fromkeys(COLUMNS) | row | {"model": self.name, "evidence": []}, spans) for row, spans in batch
        ]
        for row, _ in texts:
            if not row["note"] and row["language"] not in languages:
                row["note"] = (
                    f"no evidence: the text seems to be in {row['language']}, but the model knows "
                    f"{', '.join(languages)}. If that is wrong, give --language"
                )
        for language in languages:
            if chosen := [text for text in texts if text.row["language"] == language and not text.row["note"]]:
                self._fill_in(language, chosen)
        if self.wanted.opinions:
            from sentidb.models.inputs.quoted import add_opinions

            add_opinions(texts)
        return [text.row for text in texts]

    def _fill_in(self, language: str, texts: list[Text]) -> None:
        settings, most = self.classifier.settings, self.wanted.phrases
        given = analyse(language, texts, settings.reads, self.find_words)
        decisions = self.classifier.decide(self.job, given.documents, explain=most > 0)
        reasons = evidence(given, decisions, signs_of(settings, decisions.value), most) if most else [[] for _ in texts]
        names = [settings.class_name(value) for value in self.classifier.classes.tolist()]
        found = verdicts(self.classifier, decisions)
        for text, sign, stars, score, probability, probabilities, shown in zip(
            texts, *found, decisions.probabilities.round(6).tolist(), reasons, strict=True
        ):
            if sign is None:
                text.row["note"] = NO_EVIDENCE
                continue
            text.row.update(label=LABELS[sign], stars=stars, score=score, probability=probability, evidence=shown)
            text.row["probabilities"] = dict(zip(names, probabilities, strict=True)) or None


def classify(
    database: Database, job: Job, model: catalogue.Model, texts: Iterable[Text], characters: int, wanted: Wanted
) -> Iterator[Row]:
    """A result for each text, in their order."""
    tasks = enumerate(batches(texts))
    if characters < _CHARACTERS_FOR_WORKERS or workers.core_count() == 1:
        work = partial(_classify_batch, database, job, model, wanted)
        yield from chain.from_iterable(rows for _, rows in map(work, tasks))
        return
    work = partial(_classify_batch, database, Job(corpus=job.corpus, journal=job.journal), model, wanted)
    early: dict[int, list[Row]] = {}
    due = done = 0
    with workers.local_pool() as pool:
        for number, rows in workers.run_all(pool, work, tasks, 4 * workers.core_count()):
            early[number] = rows
            done += sum(len(row["text"] or "") for row in rows)
            job.progress("Classifying", min(done, characters), characters)
            while due in early:
                yield from early.pop(due)
                due += 1


def batches(texts: Iterable[Text]) -> Iterator[list[Text]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += 1 + sum(len(span.passage.text) for span in text.spans)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _classify_batch(
    database: Database, job: Job, model: catalogue.Model, wanted: Wanted, task: tuple[int, list[Text]]
) -> tuple[int, list[Row]]:
    number, batch = task
    with database.connection() as connection:
        job = replace(job, connection=connection)
        judge = TextJudge(model.name, catalogue.load(job, model), job, partial(find_words, connection), wanted)
        return number, judge.results(batch)
