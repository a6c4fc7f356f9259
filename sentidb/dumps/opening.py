"""Open JSON Lines and CSV files whose columns are named for their roles."""

import csv
import gzip
import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from sentidb.dumps.language import detect_language
from sentidb.dumps.options import Conventions, Options
from sentidb.dumps.records import Review, SetAside


class Dump:
    def __init__(self, source: Path | list[Any], options: Options) -> None:
        self._source, self._options = source, options
        self.name = str(source) if isinstance(source, Path) else "records"
        content = source.read_bytes() if isinstance(source, Path) else orjson.dumps(source, default=str)
        self.digest = hashlib.sha256(content).hexdigest()
        lengths = [len(row.get("text") or "") for row in self._rows()]
        self.rows, self.characters = len(lengths), sum(lengths)
        self.conventions = Conventions()
        seen = Counter(detect_language(row.get("text") or "", "") for row in islice(self._rows(), 200))
        self._language = options.language or ("de" if seen["de"] > seen["en"] else "en")

    def describe(self) -> dict[str, Any]:
        return {
            "format": "JSON Lines",
            "columns": {"text": "text"},
            "scale": "1-5",
            "date_order": None,
            "language": self._language,
        }

    def _rows(self) -> Iterator[dict[str, Any]]:
        if isinstance(self._source, list):
            yield from map(dict, self._source)
            return
        opener: Any = gzip.open if self._source.suffix == ".gz" else open
        with opener(self._source, "rt", encoding="utf-8-sig", newline="") as lines:
            if ".csv" in self._source.suffixes:
                yield from ({k.lower(): v for k, v in row.items()} for row in csv.DictReader(lines))
            else:
                yield from (orjson.loads(line) for line in lines if line.strip())

    def __iter__(self) -> Iterator[Review | SetAside]:
        for line, row in enumerate(self._rows(), 1):
            text, title = (
                (row.pop("text", None) or "").replace("\0", "\ufffd"),
                row.pop("title", None) or None,
            )
            if not text and not title:
                yield SetAside(line, "no text", str(row))
                continue
            stars = float(row.pop("rating", None) or 0) or None
            label = row.pop("label", None)
            if stars and not label:
                label = "negative" if stars < 2.5 else "positive" if stars >= 3.5 else "neutral"
            date = row.pop("date", None)
            yield Review(
                line,
                text,
                self._options.language or detect_language(text, self._language),
                title,
                stars,
                stars,
                label,
                row.pop("item", None),
                row.pop("author", None),
                datetime.fromisoformat(date).replace(tzinfo=UTC) if date else None,
                str(row.pop(self._options.id or "id", "")) or None,
                row,
            )


@contextmanager
def open_dumps(source: Any, options: Options, conventions: Conventions) -> Iterator[list[Dump]]:
    given = list(source)
    if given and isinstance(given[0], str | Path):
        yield [Dump(Path(path), options) for path in given]
    else:
        yield [Dump(given, options)]
