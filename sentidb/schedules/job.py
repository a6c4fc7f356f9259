"""The steps of one run: load, recompute, retrain, look for findings, report."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Protocol

from sentidb.errors import SentidbError
from sentidb.lexicons.versions import recompute
from sentidb.rows import Row, Rows
from sentidb.schedules.alerts import raise_alerts
from sentidb.store.corpora import find_corpus
from sentidb.store.database import Connection, explained_errors
from sentidb.store.queries import scalar

_HAS_REVIEWS = "select exists (select from sentidb_store.reviews where corpus_id = %s)"
_HAS_BOTH_CLASSES = """
    select exists (
        select from sentidb_store.class_counts
        where corpus_id = %s and documents_positive > 0 and documents_negative > 0
    )
"""


class Warehouse(Protocol):
    def ingest(self, source: Path, corpus: str, /) -> Row: ...
    def _update_opinions(self, corpus: str, /) -> None: ...
    def retrain(self, corpus: str, /) -> Rows: ...
    def models(self, corpus: str, /) -> Rows: ...
    def predict(self, corpus: str, /) -> Rows: ...
    def report(self, corpus: str, path: Path, /) -> Row: ...


@dataclass
class Outcome:
    added: int | None = None
    version: int | None = None
    published: bool = False
    retrained: bool = False
    alerts: int | None = None
    faults: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "failed" if self.faults else "published" if self.published else "unchanged"


def run_job(connection: Connection, warehouse: Warehouse, job: Row) -> Outcome:
    """A step that fails does not stop the next: one bad file must not hold back an alert."""
    outcome = Outcome()
    with _step(connection, outcome):
        _take_steps(connection, warehouse, job, outcome)
    return outcome


def _take_steps(connection: Connection, warehouse: Warehouse, job: Row, outcome: Outcome) -> None:
    name = job["corpus"]
    step = partial(_step, connection, outcome)
    corpus = find_corpus(connection, name)
    if job["ingest"]:
        with step():
            outcome.added = _load(warehouse, Path(job["ingest"]), name)
    if job["ingest"] and not scalar(connection, _HAS_REVIEWS, [corpus.corpus_id]):
        return
    # Reviews without ratings teach no lexicon, which is a fault only where nothing else was asked for.
    has_other_work = job["ingest"] or job["report"] or job["watch"]
    if job["retrain"] or not has_other_work or scalar(connection, _HAS_BOTH_CLASSES, [corpus.corpus_id]):
        with step():
            outcome.version, outcome.published, _ = recompute(connection, corpus, {}, "schedule")
            warehouse._update_opinions(name)
    with step():
        # A run that ended early may have published its version and never retrained.
        unfinished = job["last_status"] in ("running", "interrupted", "failed")
        if job["retrain"] and outcome.version and (outcome.published or unfinished):
            warehouse.retrain(name)
            outcome.retrained = True
        elif (job["retrain"] or job["ingest"]) and warehouse.models(name):
            warehouse.predict(name)
    if job["watch"]:
        with step():
            outcome.alerts = raise_alerts(connection, corpus.corpus_id, job)
    if job["report"]:
        with step():
            warehouse.report(name, Path(job["report"]))


@contextmanager
def _step(connection: Connection, outcome: Outcome) -> Iterator[None]:
    try:
        with explained_errors():
            yield
    except Exception as error:  # one job's fault must not end the runner
        if connection.closed:
            raise
        outcome.faults.append(str(error) if isinstance(error, SentidbError | OSError) else repr(error))


def _load(warehouse: Warehouse, path: Path, corpus: str) -> int:
    """A folder that no export has reached yet is no fault."""
    if path.is_dir() and all(entry.name.startswith(".") for entry in path.iterdir()):
        return 0
    return int(warehouse.ingest(path, corpus)["added"])
