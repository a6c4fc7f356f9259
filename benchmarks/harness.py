"""What the benchmarks share: the real corpora, a warehouse, a clock and the shape of a result."""

import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CORPORA = {
    "hotels": ["hotels/train", "hotels/test", "hotels/rest"],
    "hotels-train": ["hotels/train"],
    "hotels-test": ["hotels/test"],
    **{f"{kind}-{part}": [f"german/{kind}-{part}"] for kind in ("books", "dvd") for part in ("train", "test")},
    **{name: [f"products/{name}"] for name in ("electronics", "kitchen")},
    **{
        name: [f"sentences/{name}"]
        for name in ("de-hotel", "de-laptop", "de-phone", "de-restaurant", "en-phones", "en-restaurants")
    },
}


@dataclass
class Figure:
    """One row of the report. All are short texts, with their units."""

    what: str
    ours: str
    peer: str = ""
    result: str = ""  # what the target is about, such as a ratio
    target: str = ""
    met: bool | None = None


def speedup(what, seconds, peer_name, peer_seconds, target=None):
    ratio = peer_seconds / seconds
    return Figure(
        what,
        duration(seconds),
        f"{peer_name}: {duration(peer_seconds)}",
        f"{ratio:,.1f}×",
        f"{target:g}×" if target else "",
        ratio >= target if target else None,
    )


def duration(seconds):
    return f"{seconds:,.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def timed(work, repeat=1):
    """The median of `repeat` runs, in seconds."""
    times = []
    for _ in range(repeat):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


class Bench:
    def __init__(self, data: Path, scratch: Path, warehouse):
        self.data = data
        self.scratch = scratch
        self.warehouse = warehouse

    def paths(self, corpus):
        return [self.data / f"{name}.jsonl.gz" for name in CORPORA[corpus]]

    def records(self, corpus):
        for path in self.paths(corpus):
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                yield from map(json.loads, lines)

    def write(self, name, records):
        path = self.scratch / f"{name}.jsonl"
        with path.open("w", encoding="utf-8") as out:
            out.writelines(json.dumps(record) + "\n" for record in records)
        return path

    def corpus(self, name):
        """The name of a real corpus, loaded if it is not there yet."""
        if not self.warehouse.sql("select from loads where corpus = %s and finished_at is not null", [name]):
            self.warehouse.ingest(self.paths(name), corpus=name)
        return name

    def start(self, *arguments, warehouse=None, **options):
        """Start the real command, as a user would."""
        warehouse = warehouse or self.warehouse
        database = warehouse._unchecked  # asking for `database` would start the server and make the schema
        environment = {
            "SENTIDB_HOME": str(warehouse.home),
            "SENTIDB_URL": "" if database.server else database.url,
        }
        line = [sys.executable, "-m", "sentidb", *map(str, arguments)]
        return subprocess.Popen(line, env=os.environ | environment, text=True, **options)

    @contextmanager
    def serving(self):
        """The address of a running `sentidb serve`."""
        with self.start("serve", "--port", 0, stderr=subprocess.PIPE) as server:
            try:
                yield re.search(r"http://\S+", server.stderr.readline())[0]
            finally:
                server.terminate()

    def command(self, *arguments, warehouse=None):
        """Run the real command to its end, for its standard output."""
        process = self.start(*arguments, warehouse=warehouse, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate()
        if process.returncode:
            raise RuntimeError(errors)
        return output
