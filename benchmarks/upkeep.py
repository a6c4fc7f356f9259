"""Looking after a corpus, beside loading it; a very long review; and telling the languages of short texts."""

from itertools import islice

import pycld2

from benchmarks.harness import CORPORA, Figure, duration, timed
from sentidb.dumps.values.language import detect_language

LONG_CHARACTERS = 900_000


def run(bench):
    yield from beside_a_load(bench)
    yield long_review(bench)
    yield from languages(bench)


def beside_a_load(bench):
    """Whole commands, on every tenth hotel review."""
    path = bench.write("upkeep", islice(bench.records("hotels"), 0, None, 10))
    bench.warehouse.sql("select 1")
    load = timed(lambda: bench.command("ingest", path, "--corpus", "upkeep"))
    for verb, target in (("check", 0.25), ("reanalyse", None)):
        seconds = timed(lambda verb=verb: bench.command(verb, "upkeep"))
        yield Figure(
            f"`{verb}` on 14,161 hotel reviews",
            duration(seconds),
            f"their load: {duration(load)}",
            f"{seconds / load:.2f} of a load",
            f"{target} of a load" if target else "",
            seconds / load <= target if target else None,
        )
    bench.warehouse.delete("upkeep", everything=True)


def long_review(bench):
    text = " ".join(record["text"] for record in islice(bench.records("hotels-train"), 2000))[:LONG_CHARACTERS]
    bench.warehouse.ingest([{"text": text, "rating": 3}], "long", index=False)
    seconds = timed(lambda: bench.warehouse.sql("select text from sentences where corpus = 'long'"), 3)
    bench.warehouse.delete("long", everything=True)
    return Figure(f"The sentences of a review of {len(text):,} characters", duration(seconds))


def languages(bench):
    """A sentence that does not show its language takes its file's, so the hard case is a file of the other one."""
    labelled = [
        (record["text"], name[:2]) for name in CORPORA if name[:3] in ("de-", "en-") for record in bench.records(name)
    ]
    for where, fallback in (("its own", {"en": "en", "de": "de"}), ("the other", {"en": "de", "de": "en"})):
        ours = sum(detect_language(text, fallback[code]) == code for text, code in labelled)
        peer = sum(cld2(text, fallback[code]) == code for text, code in labelled)
        yield Figure(
            f"The language of {len(labelled):,} sentences, in a file of {where} language",
            f"{ours / len(labelled):.1%}",
            f"CLD2: {peer / len(labelled):.1%}",
            target="CLD2's",
            met=ours >= peer,
        )


def cld2(text, fallback):
    sure, _, found = pycld2.detect("".join(filter(str.isprintable, text)), isPlainText=True)
    return found[0][1] if sure else fallback
