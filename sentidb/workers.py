"""Executors: this process, one process a core, or a Dask cluster. All run the same tasks."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from sentidb.errors import SentidbError

Task = TypeVar("Task")
Result = TypeVar("Result")

BYTES_PER_WORKER = 700 * 2**20
CONNECT_SECONDS = 10
_WORKER_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # glibc would hand each batch's arrays back to the system, and fault them in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20),
}


class InProcess(Executor):
    """For work that would be done before a worker had started."""

    def submit(self, function: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(function(*args, **kwargs))
        return future


def core_count() -> int:
    """How many workers this machine has cores and memory for, unless SENTIDB_WORKERS says."""
    import loky
    import psutil

    if wanted := os.environ.get("SENTIDB_WORKERS"):
        if not wanted.isdecimal() or int(wanted) < 1:
            raise SentidbError(f'SENTIDB_WORKERS must be a whole number from 1, and is "{wanted}".')
        return int(wanted)
    return max(1, min(int(loky.cpu_count()), int(psutil.virtual_memory().available // BYTES_PER_WORKER)))


@contextmanager
def local_pool() -> Iterator[Executor]:
    """Processes that start on first use. Unlike multiprocessing's, they do not run the user's script again."""
    import loky

    pool = loky.ProcessPoolExecutor(core_count(), env=_WORKER_ENVIRONMENT, initializer=_serve, initargs=(os.getpid(),))
    try:
        yield pool
    except BrokenExecutor as error:
        raise SentidbError(
            "A worker process died, perhaps for lack of memory. Run the command again; SENTIDB_WORKERS=1 uses less."
        ) from error
    finally:
        # Every wanted result is in, or something failed. A clean exit would only spend time freeing memory.
        tasks = pool._call_queue
        pool.shutdown(kill_workers=True)
        # If this thread freed the queue's semaphores while Python exits, loky would warn of a leak.
        if tasks._thread:
            tasks._thread.join(timeout=0.5)


@contextmanager
def cluster_pool(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask cluster, and how many tasks it runs at once."""
    try:
        import distributed
    except ImportError:
        raise SentidbError("--scheduler needs Dask. Install sentidb with the extra `dask`.") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SentidbError(f"Could not reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except TimeoutError:
            raise SentidbError(f"The Dask scheduler at {address} has no workers.") from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except distributed.KilledWorker as error:
            raise SentidbError(f"Dask gave up on a batch: {error}") from error


def run_all(
    executor: Executor, function: Callable[[Task], Result], tasks: Iterable[Task], at_once: int
) -> Iterator[Result]:
    """Results as they finish. Unlike `Executor.map`, it reads only `at_once` tasks ahead."""
    running: set[Future[Result]] = set()
    for task in tasks:
        running.add(executor.submit(function, task))
        done, running = wait(running, None if len(running) >= at_once else 0, FIRST_COMPLETED)
        yield from (future.result() for future in done)
    while running:
        done, running = wait(running, None, FIRST_COMPLETED)
        yield from (future.result() for future in done)


def collect_seldom() -> None:
    """For our own processes. They make millions of tuples but hardly a cycle, so collections find nothing."""
    gc.set_threshold(500_000, 20, 20)


def _serve(parent: int) -> None:
    import loky.process_executor

    # loky would take a loaded model and its bounded caches for a leak, and restart the worker.
    loky.process_executor._get_memory_usage = lambda pid, force_gc=False: 0
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    import psutil

    # Windows keeps the id of a parent that has ended.
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while os.getppid() == parent and process.is_running():
            time.sleep(0.25)
    os._exit(1)
