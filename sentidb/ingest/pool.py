"""The workers of a load or a reanalysis, and the batches that suit them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import TypeVar

from sentidb import workers
from sentidb.dumps.records import Review, SetAside
from sentidb.languages import LANGUAGES, model_path

Item = TypeVar("Item")

MIN_PARALLEL_CHARACTERS = 600_000
BATCH_CHARACTERS = range(150_000, 1_500_000)
# What a row costs beside its text, so that a batch of very short reviews is bounded too.
ROW_CHARACTERS = 60
# By then a worker's caches are large, and starting another takes a hundredth of the time spent.
WORN_CHARACTERS = 30_000_000


class BatchPool(ExitStack):
    """This process, until the work calls for more. Leaving the `with` block ends the workers."""

    def __init__(self, scheduler: str | None = None) -> None:
        super().__init__()
        self.executor: Executor = workers.InProcess()
        self.size = 1
        self._scheduler = scheduler
        self._characters_left = self._characters_done = 0

    def expect(self, rows: int, characters: int) -> None:
        """Say how much work there is. An early guess lets workers start while the files are surveyed."""
        self._characters_left = characters + rows * ROW_CHARACTERS
        if not isinstance(self.executor, workers.InProcess):
            return
        if self._scheduler:
            self.executor, self.size = self.enter_context(workers.cluster_pool(self._scheduler))
        elif self._characters_left >= MIN_PARALLEL_CHARACTERS and (size := workers.core_count()) > 1:
            self.executor, self.size = self.enter_context(workers.local_pool()), size
            for _ in range(size):
                self.executor.submit(_warm_up)

    def prepare(self, language: str) -> None:
        """Let the workers load its model while the load is planned."""
        if language in LANGUAGES and not isinstance(self.executor, workers.InProcess):
            model_path(language)  # a first download shows its progress here
            for _ in range(self.size):
                self.executor.submit(_load_model, language)

    def for_index(self) -> Executor | None:
        """Who is to build the index. None ends these workers, and leaves it to new ones."""
        # A cluster's workers cannot reach this machine's index.
        if self._scheduler or (self.size > 1 and self._characters_done > WORN_CHARACTERS):
            self.close()
            return None
        return self.executor

    @property
    def at_once(self) -> int:
        """Enough that no worker waits for the reader."""
        return 2 * self.size

    def batches(self, items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[list[Item]]:
        """Large batches update the counts less often. They shrink towards the end, so that workers end together."""
        batch: list[Item] = []
        size = 0
        for item in items:
            batch.append(item)
            size += characters(item) + ROW_CHARACTERS
            share = self._characters_left // (2 * self.size - 1)
            if size >= max(BATCH_CHARACTERS.start, min(share, BATCH_CHARACTERS.stop)):
                yield batch
                self._characters_left -= size
                self._characters_done += size
                batch, size = [], 0
        self._characters_left -= size
        if batch:
            yield batch


def characters_of(row: Review | SetAside) -> int:
    return len(row.raw) if isinstance(row, SetAside) else len(row.text) + len(row.title or "")


def _load_model(language: str) -> None:
    from sentidb.opinions.phrasing import phrasing_of
    from sentidb.text.analyser import analyser
    from sentidb.text.analysis import Passage

    analyser(language).analyse([Passage("a")])
    phrasing_of(language)


def _warm_up() -> None:
    import sentidb.ingest.batch
    import sentidb.opinions.finding
    import sentidb.text.analyser
    import sentidb.text.reader  # noqa: F401
