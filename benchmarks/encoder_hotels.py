"""The method `encoder` on hotels."""

from benchmarks.encoder import accuracies


def run(bench):
    yield from accuracies(bench, "hotels", {"binary": 97.1, "stars": 68})
