"""The method `encoder` on German books and DVDs."""

from benchmarks.encoder import accuracies


def run(bench):
    yield from accuracies(bench, "books", {"binary": 94})
    yield from accuracies(bench, "dvd", {"binary": 92.5})
