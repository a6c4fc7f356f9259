"""The reviews that a search looks at, as if the corpus held no others."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from psycopg import sql
from psycopg.rows import dict_row

from sentidb.index.segments.reading import SegmentReader
from sentidb.index.updating import Index
from sentidb.store.binary import numbers
from sentidb.text.arrays import Mask, Numbers

_REVIEWS = sql.SQL("select string_agg(int8send(id), '') from unnest(sentidb_store.slice_reviews({}, {})) as id")


@dataclass(frozen=True)
class Scope:
    language: str | None
    review_ids: Numbers | None  # None for all
    _totals: dict[str, Counter[str]]

    @classmethod
    def of(cls, index: Index, part: sql.Composed | None, language: str | None) -> "Scope":
        """`part` is the SQL of a slice."""
        review_ids = None
        if part is not None:
            (packed,) = index.connection.execute(_REVIEWS.format(index.corpus_id, part), binary=True).fetchall()[0]
            review_ids = numbers(packed or b"", ">i8")
        classes = index.connection.cursor(row_factory=dict_row).execute(
            "select * from sentidb_store.class_counts where corpus_id = %s"
            if review_ids is None
            else "select * from sentidb_store.count_classes(%b::bigint[])",
            [index.corpus_id if review_ids is None else review_ids.tolist()],
        )
        return cls(language, review_ids, {row.pop("language"): Counter(row) for row in classes})

    def holds(self, reader: SegmentReader) -> Mask | bool:
        """For each sentence of a segment, whether it is inside."""
        return self.review_ids is None or np.isin(reader.column("review_id"), self.review_ids)

    def totals(self, language: str | None) -> Counter[str]:
        """The columns of `class_counts`."""
        return self._totals.get(language or "", Counter())
