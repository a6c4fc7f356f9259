"""Where new rows show that earlier files were read on the wrong scale, or with day and month swapped.

The verdict is stored with those files, so that a correction which is cut short is finished by the next load.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from sentidb.dumps.options import LoadedFile
from sentidb.dumps.records import Review
from sentidb.dumps.values.labels import label_of_stars
from sentidb.dumps.values.scales import Scale, parse_scales
from sentidb.errors import SentidbError
from sentidb.ingest.matching.identity import swapped
from sentidb.ingest.matching.known import Credit, Known
from sentidb.ingest.rows import read_rows
from sentidb.store.database import Connection

if TYPE_CHECKING:
    from sentidb.dumps.opening import Dump

_AT_ONCE = 500
# Files that share reviews with a misread one, and were read as it was, are misread too.
_SPREAD = """
    with recursive misread as (
        select source_id, holds from sentidb_store.sources where source_id = any(%(sources)s::integer[])
        union
        select s.source_id, s.holds from sentidb_store.sources as s join misread as m on s.holds && m.holds
        where s.corpus_id = %(corpus)s and s.{setting} = %(old)s
    )
    update sentidb_store.sources
    set {setting} = %(new)s, flags = flags - '{setting}',
        misread = misread || jsonb_build_object('{setting}', {setting})
    where source_id in (select source_id from misread) and {setting} = %(old)s
"""
_MISREAD = """
    select distinct on (r.review_id)
        r.review_id,
        case when r.scale = s.misread ->> 'scale' then s.scale end,
        case when r.date_order = s.misread ->> 'date_order' then s.date_order end
    from sentidb_store.sources as s
    join sentidb_store.reviews as r on r.corpus_id = s.corpus_id and r.first_id <@ s.holds
    where s.corpus_id = %s and s.misread <> '{}'
        and (r.scale = s.misread ->> 'scale' or r.date_order = s.misread ->> 'date_order')
    order by r.review_id
"""


class Misreadings:
    """Collects the cases in which one file reads a known review's rating or date in another way."""

    def __init__(self, dump: "Dump", source_id: int, readings: Mapping[int, LoadedFile]) -> None:
        self._dump, self._source_id, self._readings = dump, source_id, readings
        # By setting and the value that it had. A cell that the source has converted counts against.
        self._votes = Counter[tuple[str, str]]()

    def note(self, row: Review, old: Review) -> None:
        if row.scale != old.scale and row.scale and old.scale and row.stars != old.stars:
            self._votes["scale", old.scale] += 1 if row.rating == old.rating else -1
        if row.date_order != old.date_order and row.date_order and old.date_order and row.posted_at and old.posted_at:
            same_cell = row.posted_at.date() == swapped(old.posted_at).date()
            self._votes["date_order", old.date_order] += 1 if same_cell else -1

    def record(self, connection: Connection, corpus_id: int) -> None:
        reading = self._dump.reading
        shown = {case: [self._source_id] for case, votes in self._votes.items() if votes > 0}
        if "scale" not in reading.flags:
            for setting, old in shown:
                if setting == "scale" and not self._has_lower_end_than(old):
                    raise self._in_doubt(old)
            for source_id, earlier in self._readings.items():
                alike = earlier.is_like(reading.header or frozenset()) and "scale" not in earlier.flags
                if alike and earlier.scale and self._has_lower_end_than(earlier.scale):
                    shown.setdefault(("scale", earlier.scale), []).append(source_id)
        for (setting, old), source_ids in shown.items():
            if (new := getattr(reading, setting)) != old:
                given = {"corpus": corpus_id, "sources": source_ids, "old": old, "new": new}
                connection.execute(_SPREAD.format(setting=setting), given)

    def _has_lower_end_than(self, old: str) -> bool:
        """Only the first 0 shows that ten points start there."""
        if not self._dump.reading.scale:
            return False
        now, before = parse_scales(self._dump.reading.scale), parse_scales(old)
        if now.changes or before.changes:
            return False
        return now.first.worst < before.first.worst < before.first.best == now.first.best

    def _in_doubt(self, old: str) -> SentidbError:
        name, reading = self._dump.name, self._dump.reading
        new = reading.scale or ""
        wider = max(old, new, key=lambda scale: max(parse_scales(scale).on(None)))
        day = self._dump.first_day_above(max(parse_scales(old).first))
        changed = f", or --scale {old},{day}={new} if the scale changed on that day" if day else ""
        return SentidbError(
            f'{name}: the ratings in "{reading.roles["rating"]}" are on the scale {new}, but some of these reviews '
            f"were read on the scale {old} before. Give --scale {wider} to read all on that scale{changed}."
        )


def corrections(connection: Connection, corpus_id: int) -> Iterator[Known]:
    """The misread reviews, as they should be."""
    misread = connection.execute(_MISREAD, [corpus_id]).fetchall()
    for start in range(0, len(misread), _AT_ONCE):
        wanted = {review_id: settings for review_id, *settings in misread[start : start + _AT_ONCE]}
        rows = "(select * from sentidb_store.reviews where review_id = any(%s::bigint[]) order by review_id)"
        for row in read_rows(connection, rows, [list(wanted)], texts=True):
            scales, date_order = wanted[row.review_id]
            review = replace(row.review)
            if date_order and review.posted_at:
                review.posted_at, review.date_order = swapped(review.posted_at), date_order
            if scales:
                _rescale(review, parse_scales(scales).on(review.posted_at and review.posted_at.date()))
            if review != row.review:
                yield Known(row.first_id, row.text_key, row.source_id, review, row, Credit(0, "corrected", 1))


def end_corrections(connection: Connection, corpus_id: int) -> None:
    connection.execute(
        "update sentidb_store.sources set misread = '{}' where corpus_id = %s and misread <> '{}'", [corpus_id]
    )


def _rescale(review: Review, scale: Scale) -> None:
    if review.rating is not None and scale.holds(review.rating):
        review.stars, review.scale = scale.stars(review.rating), str(scale)
        if review.label_source == "rating":
            review.label = label_of_stars(review.stars)
