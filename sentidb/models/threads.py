"""Threads for work on large arrays, during which NumPy and SciPy let other threads run."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sentidb.workers import core_count

Task = TypeVar("Task")
Result = TypeVar("Result")

# More would mostly wait for the interpreter, and each holds its own arrays.
_MOST_THREADS = 4


def in_threads(function: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    """The results, in the order of the tasks."""
    with ThreadPoolExecutor(min(core_count(), _MOST_THREADS)) as threads:
        return list(threads.map(function, tasks))
