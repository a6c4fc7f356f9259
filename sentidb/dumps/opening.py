"""Open whatever the user gave as dumps that are surveyed and ready to stream."""

import io
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import date
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from sentidb.dumps.columns.names import squash
from sentidb.dumps.formats.tables import open_tables, table_of_records
from sentidb.dumps.grouping import join_sentences
from sentidb.dumps.judging import Judge, Judgement
from sentidb.dumps.options import ROLES, Conventions, LoadedFile, Options
from sentidb.dumps.records import Review, SetAside
from sentidb.dumps.reviews import ReviewBuilder
from sentidb.dumps.rows import Table, is_blank, repair
from sentidb.dumps.survey import Survey, group_key
from sentidb.dumps.unpacking.sources import find_sources, reading, scratch_folder
from sentidb.dumps.values.language import detect_language
from sentidb.dumps.values.scales import parse_scales
from sentidb.errors import SentidbError


class Dump:
    """One file or sheet. Iterating accounts for exactly `rows` rows, and can be repeated."""

    def __init__(self, survey: Survey, judgement: Judgement, options: Options) -> None:
        self._survey, self._judgement = survey, judgement
        self.name = survey.table.name
        self.rows = survey.rows
        self.characters = survey.characters
        self.ids_count_rows = survey.ids_count_rows
        self.author_columns = survey.columns.author_columns if survey.columns else []
        self.suited_columns = survey.columns.suited if survey.columns else {}
        self.reading = LoadedFile(
            survey.table.digest,
            survey.header,
            {role: repair(judgement.roles[role])[0] for role in ROLES if role in judgement.roles},
            _flags(survey, options),
            str(judgement.scales) if judgement.scales else None,
            judgement.date_order,
        )
        self.given_language = self.reading.flags.get("language")
        self.id_decides = self.reading.flags.get("id", "none") == self.reading.roles.get("id")

    def describe(self) -> dict[str, Any]:
        return {
            "format": self._survey.table.format,
            "columns": self.reading.roles,
            "scale": self.reading.scale,
            "date_order": self.reading.date_order,
            "language": self.given_language or self._judgement.language,
        }

    def has_column(self, name: str) -> bool:
        return self._survey.columns is not None and name in self._survey.columns.names

    def first_day_above(self, rating: float) -> date | None:
        by_day = self._survey.ratings_by_day(self.reading.date_order)
        return min((day for day in by_day if any(each.value > rating for each in by_day[day])), default=None)

    def notices(self) -> list[str]:
        """What the user should know, though it is no reason to stop."""
        survey, notices = self._survey, []
        unread = survey.columns and survey.columns.unread_dates
        if survey.unread_dates:
            unread = self.reading.roles["date"], survey.date_examples["unread"][1]
        if unread:
            notices.append(
                f'{f"{survey.unread_dates:,} of the" if survey.unread_dates else "The"} dates in "{unread[0]}" '
                f'could not be read, such as "{unread[1].strip()[:60]}". They are kept in metadata.'
            )
        before = [file.scale for file in survey.precedent.files if file.scale][-1:]
        if self.reading.scale and "scale" not in self.reading.flags and before not in ([], [self.reading.scale]):
            notices.append(f"Its scale is {self.reading.scale}, and the last file like it had {before[0]}.")
        return [repair(notice)[0] for notice in notices]

    def __iter__(self) -> Iterator[Review | SetAside]:
        for record in self.records():
            if isinstance(record, Review):
                record.language = self.language_of(record)
            yield record

    def language_of(self, review: Review) -> str:
        text = f"{review.title[:100]}\n{review.text}" if review.title else review.text
        return self.given_language or detect_language(text, self._judgement.language)

    def records(self) -> Iterator[Review | SetAside]:
        """Without their language, which takes longer to find than the rest."""
        columns, sizes = self._survey.columns, self._survey.group_sizes
        if columns is None:
            return
        build = ReviewBuilder(self._judgement, columns.sentences).build
        # A review's sentences need not be neighbours, so each review waits for the last of them.
        waiting: dict[tuple[str, str], list[Review | SetAside]] = {}
        for row in self._survey.table.read():
            if isinstance(row, SetAside):
                yield row
                continue
            line, fields = row
            if columns.needs_lifting:
                columns.lift(fields)
            record = build(line, fields)
            if isinstance(record, SetAside) and is_blank(fields):
                continue
            if not (sizes and (key := group_key(fields, columns.roles))):
                yield record
                continue
            waiting.setdefault(key, []).append(record)
            if len(waiting[key]) == sizes[key]:
                group = waiting.pop(key)
                yield from (record for record in group if isinstance(record, SetAside))
                if sentences := [record for record in group if isinstance(record, Review)]:
                    yield from join_sentences(sentences, columns.sentence_number)


def _flags(survey: Survey, options: Options) -> dict[str, str]:
    """The flags to remember. One for a column names the column, even where the user gave its position."""
    found = survey.columns.roles if survey.columns else {}
    given = {name: value for name, value in asdict(options).items() if value is not None and name != "sheet"}
    named = {role: repair(found.get(role, "none"))[0] for role in ROLES if role in given}
    earlier = survey.precedent.flags
    respelt = {
        role: repair(found[role])[0] for role in earlier.keys() & found if squash(found[role]) == squash(earlier[role])
    }
    return earlier | respelt | given | named


@contextmanager
def open_dumps(source: Any, options: Options, conventions: Conventions) -> Iterator[list[Dump]]:
    """Survey paths, mappings or a DataFrame, so that every question comes before the first review."""
    options = _checked(options)
    with scratch_folder() as scratch:
        surveys = [Survey(table, options, conventions) for table in _tables(source, options, scratch)]
        if not any(survey.rows or survey.table.format == "records" for survey in surveys):
            more = ", nor do the files with it" if len(surveys) > 1 else ""
            raise SentidbError(f"{surveys[0].table.name} holds no rows{more}.")
        _refuse_catalogues(surveys)
        alike = defaultdict(list)
        for survey in surveys:
            alike[_layout(survey)].append(survey)
        judges = {layout: Judge(group, options) for layout, group in alike.items()}
        yield [Dump(survey, judges[_layout(survey)].judge(survey), options) for survey in surveys]


def _refuse_catalogues(surveys: list[Survey]) -> None:
    """Archives often hold a table of products or users beside the reviews."""
    found = [(survey.table.name, survey.columns) for survey in surveys if survey.columns]
    sure = [name for name, columns in found if columns.surely_reviews]
    doubtful = [name for name, columns in found if not (columns.surely_reviews or columns.headless)]
    if sure and doubtful:
        raise SentidbError(
            f"{doubtful[0]} may hold no reviews: unlike {sure[0]}, it has no column that is named like their text. "
            "Leave it out, or load it by itself."
        )


def _layout(survey: Survey) -> frozenset[tuple[str, str]]:
    return frozenset(survey.columns.roles.items() if survey.columns else ())


def _checked(options: Options) -> Options:
    for name, value in asdict(options).items():
        if not isinstance(value, str | None):
            raise SentidbError(f'{name} takes a text, as on the command line: text="2", scale="1-5". Got {value!r}.')
    if options.scale is not None:
        parse_scales(options.scale)
    order, language = (value and value.strip().lower() for value in (options.date_order, options.language))
    if order not in (None, "dmy", "mdy"):
        raise SentidbError(f'--date-order takes dmy or mdy, not "{options.date_order}".')
    if language is not None and not re.fullmatch("[a-z]{2}", language):
        raise SentidbError(f'--language takes a code such as en or de, not "{options.language}".')
    return replace(options, date_order=order, language=language)


def _entries(source: Any) -> Iterable[Any]:
    """Paths, or a mapping for each row."""
    if isinstance(source, io.IOBase):
        raise SentidbError("Give the path of the file, and not the open file.")
    if hasattr(source, "to_frame"):
        source = source.to_frame()
    if hasattr(source, "itertuples"):
        # A named index is a column that someone moved there.
        if moved := [name for name in source.index.names if name is not None and name not in source.columns]:
            source = source.reset_index(moved)
        return (dict(zip(source.columns, row, strict=True)) for row in source.itertuples(index=False, name=None))
    if isinstance(source, Mapping) and all(isinstance(column, list) for column in source.values()):
        return (dict(zip(source, row, strict=True)) for row in zip_longest(*source.values()))
    return [source] if isinstance(source, str | os.PathLike | Mapping) else source


def _tables(source: Any, options: Options, scratch: Path) -> Iterator[Table]:
    entries = iter(_entries(source))
    first: Any = next(entries, {})
    entries = chain([first], entries)
    if not isinstance(first, str | os.PathLike):
        yield table_of_records(entries, scratch)
        return
    given = {squash(name) for role in ROLES if (name := getattr(options, role)) and not name.isdecimal()}
    for file in find_sources(entries, scratch):
        with reading(file.name):
            yield from open_tables(file, options.sheet, given - {"none", ""}, scratch)
