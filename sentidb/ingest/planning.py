"""Settles the fate of each row before anything is stored, so that a refused load changes nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress
from operator import attrgetter, ne
from typing import TYPE_CHECKING, NamedTuple

from sentidb.dumps.options import ROLES, LoadedFile
from sentidb.dumps.records import Review, SetAside
from sentidb.dumps.values.authors import is_named
from sentidb.errors import SentidbError
from sentidb.ingest import sources
from sentidb.ingest.batch import Tally, reserve_ids
from sentidb.ingest.deleting.erased import ERASED, ErasedAuthors
from sentidb.ingest.matching.corrections import Misreadings
from sentidb.ingest.matching.identity import Circumstances, Comparer, Rule, has_seconds, is_distinctive, text_key
from sentidb.ingest.matching.known import Credit, Key, Known, KnownReviews
from sentidb.ingest.matching.merging import change_between, merged
from sentidb.ingest.matching.renames import Renames
from sentidb.ingest.matching.zones import Zones, offset_between
from sentidb.ingest.pool import ROW_CHARACTERS, characters_of
from sentidb.progress import Progress
from sentidb.store.database import Connection

if TYPE_CHECKING:
    from sentidb.dumps.opening import Dump

CHUNK_CHARACTERS = 2_000_000
# So many long texts that differ from stored reviews only in their ids are no chance.
_RENUMBERED = 10
_RULES = list(Rule)
_facts = attrgetter("external_id", "item", "posted_at", "author", "rating", "label", "title")


class _Match(NamedTuple):
    known: Known
    rule: Rule
    yields: bool = False  # it only resembles the review, and holds unless another row is that review


@dataclass
class FilePlan:
    dump: "Dump"
    source_id: int
    holds: str | None = None  # None for a file that was loaded before, and is not read again
    settled: Tally = field(default_factory=Tally)  # the rows for which nothing is written
    matched_by: Counter[str] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)


class Planner:
    """Plans one command's files, within a transaction that a refusal rolls back."""

    def __init__(self, connection: Connection, corpus_id: int, dumps: Sequence["Dump"], allow_erased: bool) -> None:
        self.connection, self.corpus_id = connection, corpus_id
        files = sources.source_files(connection, corpus_id)
        self._loaded = {file.reading.digest: file for file in files}
        # As their reviews were stored. A review that version 0.1 left without a file has 0.
        self.readings = {0: LoadedFile("", None, {}, {}, None, None)} | {file.source_id: file.reading for file in files}
        everything = [*self.readings.values(), *(dump.reading for dump in dumps)]
        author_columns = {reading.roles["author"] for reading in everything if "author" in reading.roles}
        self.known = KnownReviews(connection, corpus_id, sorted(author_columns))
        self.erased = ErasedAuthors(connection, corpus_id, allow_erased)
        self.rows_to_write = self.characters_to_write = 0
        self._spare_ids: Iterator[int] = iter(())

    def plan(self, dumps: Sequence["Dump"], progress: Progress) -> list[FilePlan]:
        total, done, plans = sum(dump.rows for dump in dumps), 0, []
        for place, dump in enumerate(dumps):
            before = self._loaded.get(dump.reading.digest)
            complete = before and before.rows_loaded == dump.rows and not self.erased.allowed
            if before and complete and before.reading.reads_as(dump.reading):
                plans.append(FilePlan(dump, before.source_id))
                done += dump.rows
                continue
            source_id = sources.record_reading(self.connection, self.corpus_id, dump.reading)
            self.readings.setdefault(source_id, dump.reading)
            earlier = [reading for other, reading in self.readings.items() if other < source_id]
            file = _FilePlanner(self, place, FilePlan(dump, source_id), Renames(dump, earlier, len(dumps) == 1))
            waiting = bytearray()
            for chunk in _chunks(dump.records()):
                waiting.extend(file.settle(chunk, may_wait=True))
                done += len(chunk)
                progress("Comparing", min(done, total), total)
            for chunk in _chunks(compress(dump.records(), waiting)) if any(waiting) else ():
                file.settle(chunk, may_wait=False)
            plans.append(file.finish())
        self.erased.forget_those_allowed()
        return plans

    def new_id(self, expected: int) -> int:
        if (review_id := next(self._spare_ids, None)) is None:
            review_id, *spare = reserve_ids(self.connection, expected)
            self._spare_ids = iter(spare)
        return review_id


class _FilePlanner:
    def __init__(self, planner: Planner, place: int, plan: FilePlan, renames: Renames) -> None:
        self._planner, self._known, self._place, self._plan = planner, planner.known, place, plan
        dump = self._dump = plan.dump
        self._comparer = Comparer(dump.reading, dump.id_decides, dump.rows if dump.ids_count_rows else -1)
        self._misreadings = Misreadings(dump, plan.source_id, planner.readings)
        self._renames = renames
        self._zones = Zones(dump.rows)
        self._claimed: set[int] = set()
        self._renumbered = 0
        self._items: set[str | None] = set()
        self._moved: Counter[tuple[str | None, str | None]] = Counter()  # rows, by their old and new item
        # What this file gave earlier, and a flag now takes back.
        before = planner.readings[plan.source_id].roles
        taken_back = (role for role in ROLES if role in before or dump.reading.flags.get(role) == "none")
        self._unwanted = {role for role in taken_back if role not in dump.reading.roles}

    def settle(self, chunk: list[Review | SetAside], *, may_wait: bool) -> list[bool]:
        """Returns for each row whether it waits until the rest of the file has claimed its reviews."""
        erased, rows, waits = self._planner.erased, [], [False] * len(chunk)
        for place, row in enumerate(chunk):
            if erased.keys and erased.wrote(row, self._dump.author_columns):
                for _ in range(row.rows if isinstance(row, Review) else 1):
                    self._known.set_aside(self._place, SetAside(row.line, ERASED, ""))
            elif isinstance(row, SetAside):
                self._known.set_aside(self._place, row)
            else:
                row.language = self._dump.given_language or ""
                rows.append((place, row, self._keys(row)))
                self._items.add(row.item)
        self._known.fetch(chain.from_iterable(keys for _, _, keys in rows))
        offsets = None if may_wait else self._zones.shown()
        for place, row, keys in rows:
            match = self._match(row, keys, offsets)
            if match and may_wait and match.known.text_key == keys[0]:
                self._zones.note(offset_between(row, match.known.review), _is_sure(row, match.rule))
            self._renames.check(row, match.known.review if match else None)
            if match is None:
                self._add(row, keys[0], len(chunk) - place)
            elif match.yields and may_wait:
                waits[place] = True
            else:
                self._plan.matched_by[match.rule] += row.rows
                self._meet_again(row, keys[0], match.known)
        self._known.release(end_of_file=False)
        return waits

    def finish(self) -> FilePlan:
        dump, planner = self._dump, self._planner
        if self._renumbered >= _RENUMBERED and self._renumbered * 2 > dump.rows:
            column = dump.reading.roles["id"]
            raise SentidbError(
                f'{dump.name}: {self._renumbered:,} rows differ from earlier reviews only in "{column}". '
                f'Give --id none if they are the same reviews, or --id "{column}" if they are others.'
            )
        # Shops show one review under each variant of a product, so only the user knows whether this is a new name.
        self._plan.notices = [
            f'{dump.name}: {rows:,} rows under "{new}" repeat reviews of "{old}", and now count twice. '
            f'If the item was renamed, delete the old ones with --item "{old}".'
            for (old, new), rows in self._moved.most_common()
            if rows >= _RENUMBERED and old and new and old not in self._items
        ]
        self._known.release(end_of_file=True)
        self._plan.holds = sources.as_ranges(self._claimed)
        sources.add_holdings(planner.connection, self._plan.source_id, self._plan.holds)
        self._misreadings.record(planner.connection, planner.corpus_id)
        return self._plan

    def _keys(self, row: Review) -> tuple[int] | tuple[int, str]:
        """An edit is found by its id alone, or by its id with its author and day, or with its exact time."""
        given = row.external_id
        if given and ((row.posted_at and is_named(row.author)) or has_seconds(row) or self._comparer.trusts(given)):
            return text_key(row), given
        return (text_key(row),)

    def _match(self, row: Review, keys: tuple[int] | tuple[int, str], offsets: set[int] | None) -> _Match | None:
        """`offsets` are those between time zones that the file shows, once all of it has been seen."""
        key, readings = keys[0], self._planner.readings
        best: tuple[tuple[int, ...], _Match] | None = None
        for known in self._candidates(row, keys):
            old, same_text, claimed = known.review, known.text_key == key, known.first_id in self._claimed
            same_id = row.external_id is not None and row.external_id == old.external_id
            reused = same_id and row.item != old.item and len(self._known.group(old.external_id or "")) > 1
            origin, case = readings[known.source_id], Circumstances(same_text, claimed, reused)
            rule = self._comparer.rule(row, old, origin, case)
            if rule is None:
                continue
            offset = 0 if _is_sure(row, rule) else offset_between(row, old)
            if offsets and offset not in offsets:
                continue
            differences = sum(map(ne, _facts(row), _facts(old)))
            rank = (_RULES.index(rule), not same_text, claimed, differences, abs(offset))
            if same_text and not differences and not claimed:
                return _Match(known, rule)
            if best is None or rank < best[0]:
                yields = not claimed and not self._comparer.rule(row, old, origin, case._replace(claimed=True))
                best = rank, _Match(known, rule, yields)
        return best[1] if best else None

    def _candidates(self, row: Review, keys: tuple[int] | tuple[int, str]) -> Iterator[Known]:
        for key in keys:
            trusted = isinstance(key, str) and self._comparer.trusts(key)
            yield from self._known.group(key)[-1:] if trusted else ()
            yield from self._known.candidates(key, row, keys[0], self._claimed)

    def _add(self, row: Review, key: int, rows_left: int) -> None:
        twins = self._known.group(key)
        if len(twins) == 1 and is_distinctive(row) and twins[0].first_id not in self._claimed:
            twin, origin = twins[0].review, self._planner.readings[twins[0].source_id]
            self._renumbered += bool(row.external_id) and self._comparer.differ_only_in_id(row, twin, origin)
            if self._comparer.differ_only_in_item(row, twin, origin):
                self._moved[twin.item, row.item] += 1
        first_id = self._planner.new_id(rows_left)
        self._claimed.add(first_id)
        self._save(Known(first_id, key, self._plan.source_id, row, None, Credit(self._place, "added", row.rows)))

    def _meet_again(self, row: Review, key: int, known: Known) -> None:
        source_id, settled, same_text = self._plan.source_id, self._plan.settled, key == known.text_key
        self._claimed.add(known.first_id)
        self._misreadings.note(row, known.review)
        # An earlier file undoes no later edit.
        if known.source_id > source_id or not change_between(known.review, row, same_text):
            settled.present += row.rows
            return
        unwanted = self._unwanted if known.source_id == source_id else ()
        new = merged(row, known.review, self._dump.reading, same_text, unwanted)
        if not (change := change_between(known.review, new, same_text)):
            settled.present += row.rows
            return
        if stored := known.stored:
            # A file may hold each version of a review, of which the last is stored already.
            change = change_between(stored.review, new, key == stored.text_key)
        credit = Credit(self._place, "replaced" if change == "replacement" else "updated", row.rows)
        if known.credit is None:
            known.credit = credit
        elif change:
            settled.count(credit.fate, credit.rows)
        else:
            settled.present += row.rows
        old_keys = known.keys
        known.review, known.text_key, known.source_id = new, key, source_id
        self._save(known, old_keys)

    def _save(self, known: Known, old_keys: tuple[Key, ...] = ()) -> None:
        self._planner.rows_to_write += 1
        self._planner.characters_to_write += characters_of(known.review)
        text, known.review.text = known.review.text, ""
        self._known.save(known, text, old_keys)


def _is_sure(row: Review, rule: Rule) -> bool:
    return rule != Rule.CONTENT or is_distinctive(row)


def _chunks(rows: Iterable[Review | SetAside]) -> Iterator[list[Review | SetAside]]:
    chunk, size = [], 0
    for row in rows:
        chunk.append(row)
        size += characters_of(row) + 10 * ROW_CHARACTERS
        if size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield chunk
