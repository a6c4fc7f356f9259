"""Models in the database: saving, finding and loading them."""

import shlex
import threading
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from psycopg.rows import class_row
from psycopg.types.json import Jsonb

from sentidb.errors import NotFoundError, require
from sentidb.models.algorithm import Job
from sentidb.models.classifier import Classifier, opened, pack, untrained
from sentidb.models.declaration import TASKS
from sentidb.models.methods import METHODS, WITHOUT_A_MODEL
from sentidb.models.settings import Settings, checked_settings
from sentidb.store.corpora import Corpus
from sentidb.store.database import Connection
from sentidb.store.locks import Lock
from sentidb.store.queries import scalar

KEPT_VERSIONS = 5
_CACHED_MODELS = 8


@dataclass(frozen=True)
class Model:
    model_id: int | None  # None for a method that is used without training
    uuid: UUID
    name: str
    method: str
    task: str
    options: dict[str, Any]
    languages: list[str]

    @property
    def settings(self) -> Settings:
        return checked_settings(self.method, self.task, self.options)


def stored_models(connection: Connection, corpus: Corpus) -> list[Model]:
    """Newest first."""
    cursor = connection.cursor(row_factory=class_row(Model))
    return cursor.execute(
        "select model_id, uuid, name, method, task, options, languages from sentidb_store.models"
        " where corpus_id = %s order by model_id desc",
        [corpus.corpus_id],
    ).fetchall()


def current_models(connection: Connection, corpus: Corpus) -> list[Model]:
    """The newest version of each method and task, in the order that those were trained."""
    newest: dict[tuple[str, str], Model] = {}
    for model in stored_models(connection, corpus):
        newest.setdefault((model.method, model.task), model)
    return list(reversed(newest.values()))


def find_model(job: Job, method: str | None, task: str | None, name: str | None) -> Model:
    """The model trained last, of those that fit what is given. Failing that, a method that needs no training."""
    connection, corpus = job.database
    flags = ""
    for flag, value, allowed in (("--method", method, list(METHODS)), ("--task", task, TASKS)):
        if value is not None:
            require(flag, value, allowed)
            flags += f" {flag} {value}"
    models = stored_models(connection, corpus)
    for model in models:
        if method in (None, model.method) and task in (None, model.task) and name in (None, model.name):
            return model
    declared = METHODS[method or WITHOUT_A_MODEL]
    if not declared.needs_training and task in (None, *declared.tasks) and name in (None, declared.name):
        settings = Settings(declared.name, task or declared.tasks[0])
        return Model(
            None, uuid4(), declared.name, settings.method, settings.task, {}, untrained(job, settings).languages
        )
    if name and models:
        names = ", ".join(model.name for model in models)
        raise NotFoundError(f'"{corpus.name}" has no model "{name}"{flags and " for" + flags}. There are: {names}.')
    raise no_model(corpus, flags)


def no_model(corpus: Corpus, flags: str = "") -> NotFoundError:
    return NotFoundError(
        f'"{corpus.name}" has no {"such " if flags else ""}model yet. '
        f"Train one with `sentidb train {shlex.quote(corpus.name)}{flags}`."
    )


_cache: OrderedDict[UUID, Classifier] = OrderedDict()
_loading = threading.Lock()


def load(job: Job, model: Model) -> Classifier:
    if model.model_id is None:
        return untrained(job, model.settings)
    connection, _ = job.database
    with _loading:
        if model.uuid not in _cache:
            row = connection.execute(
                "select weights from sentidb_store.models where model_id = %s", [model.model_id], binary=True
            ).fetchone()
            if row is None:
                raise NotFoundError(f"The model {model.name} has just been removed. Run the command again.")
            _cache[model.uuid] = opened(job, model.settings, model.languages, row[0])
            if len(_cache) > _CACHED_MODELS:
                _cache.popitem(last=False)
        _cache.move_to_end(model.uuid)
        return _cache[model.uuid]


def lock_models(connection: Connection, corpus: Corpus) -> None:
    """One writer of a corpus's models and predictions at a time, until the transaction ends."""
    connection.execute("select pg_advisory_xact_lock(%s, %s)", [int(Lock.MODEL), corpus.corpus_id])


def save(
    connection: Connection,
    corpus: Corpus,
    classifier: Classifier,
    lexicon_version_id: int | None,
    examples: int,
    scores: dict[str, Any],
) -> Model:
    """Add the next version, and drop the predictions of those before it. Call it with the lock held."""
    settings = classifier.settings
    family = [corpus.corpus_id, settings.method, settings.task]
    of_family = "from sentidb_store.models where (corpus_id, method, task) = (%s, %s, %s)"
    version = scalar(connection, f"select coalesce(max(version), 0) + 1 {of_family}", family)
    connection.execute(f"delete from sentidb_store.predictions where model_id in (select model_id {of_family})", family)
    connection.execute(f"delete {of_family} and version <= %s", [*family, version - KEPT_VERSIONS])
    connection.execute(
        "insert into sentidb_store.models (corpus_id, method, task, version, name, options, languages,"
        " lexicon_version_id, examples, scores, weights) values (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %b)",
        [
            *family,
            version,
            f"{settings.method}-{settings.task}-{version}",
            Jsonb(settings.options),
            classifier.languages,
            lexicon_version_id,
            examples,
            Jsonb(scores),
            pack(classifier.weights),
        ],
    )
    return stored_models(connection, corpus)[0]
