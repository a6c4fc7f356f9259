"""From files of any lexicon format to one set of entries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from sentidb.errors import SentidbError
from sentidb.languages import LANGUAGES, language_named
from sentidb.lexicons.entries import Entry, read_number
from sentidb.lexicons.formats import FORMATS, Cells, Format
from sentidb.lexicons.plain_table import HEADER_WITHIN, find_columns, read_table

MAX_ROWS = 1_000_000
MAX_WORD_CHARACTERS = 200
_SNIFFED_LINES = 200


class LexiconFile(NamedTuple):
    name: str
    lines: Callable[[], Iterable[str]]  # none, if the file is not text
    rows: Callable[[Callable[[Sequence[Cells]], bool]], Iterable[Cells]]  # split in a way that the argument accepts


class FoundEntries(NamedTuple):
    entries: list[Entry]
    formats: list[str]
    skipped: list[str]  # names of files


def read_lexicon(sources: Iterable[Sequence[LexiconFile]], language: str | None, scale: str | None) -> FoundEntries:
    """Each source is a file, or the files of a folder or archive. Beside a known format, others are notes."""
    entries, formats, skipped = [], set(), []
    for files in sources:
        known = [_format_of(islice(_tab_rows(file), _SNIFFED_LINES)) for file in files]
        for file, its_format in zip(files, known, strict=True):
            if any(known) and not its_format:
                skipped.append(file.name)
                continue
            try:
                rows = _tab_rows(file) if its_format else file.rows(_is_lexicon)
                name, found = _read(list(islice(rows, MAX_ROWS + 1)), scale)
            except SentidbError as error:
                raise SentidbError(f"{file.name} cannot be imported: {error}") from None
            entries += found
            formats.add(name)
    return FoundEntries(_merged(entries, language), sorted(formats), skipped)


def _tab_rows(file: LexiconFile) -> Iterator[Cells]:
    """The known formats have no quoting, and their words and glosses are full of quotes."""
    return (line.rstrip("\r\n").split("\t") for line in file.lines() if line.strip())


def _is_lexicon(rows: Sequence[Cells]) -> bool:
    filled = [cells for cells in rows if "".join(cells).strip()]
    return bool(_format_of(filled) or find_columns(filled))


def _is_comment(cells: Cells) -> bool:
    return "".join(cells).lstrip().startswith("#")


def _format_of(rows: Iterable[Cells]) -> Format | None:
    head = list(islice((cells for cells in rows if not _is_comment(cells)), HEADER_WITHIN))
    quoted = any(cells[0].startswith('"') and cells[0].endswith('"') for cells in head)
    return next((known for known in FORMATS if not quoted and any(map(known.is_shown_by, head))), None)


def _read(rows: list[Cells], scale: str | None) -> tuple[str, list[Entry]]:
    if len(rows) > MAX_ROWS:
        raise SentidbError(f"it has more than {MAX_ROWS:,} rows.")
    if known := _format_of(rows):
        name, entries = known.name, list(known.read(_entry_rows(rows, known)))
    else:
        name, entries = "table", list(read_table(rows, scale))
    if not entries:
        raise SentidbError("it has no entries.")
    for entry in entries:
        if len(entry.lemma) > MAX_WORD_CHARACTERS:
            raise SentidbError(f'"{entry.lemma[:40]}…" is over {MAX_WORD_CHARACTERS} characters, and no word.')
    return name, entries


def _entry_rows(rows: list[Cells], known: Format) -> Iterator[Cells]:
    """A title may stand above the entries, but a damaged row among them is an error."""
    begun = False
    for cells in rows:
        if known.fits(cells):
            begun = True
            yield cells
        elif not _is_comment(cells) and (begun or any(read_number(cell) is not None for cell in cells[1:])):
            raise SentidbError(f'the row "{" ".join(cells)[:80]}" is not in the {known.name} format of the others.')


def _merged(entries: list[Entry], language: str | None) -> list[Entry]:
    """One entry a word: the mean of its own entries, or else of those that it is an inflection of."""
    if language:
        language_named(language)
    alike = defaultdict(list)
    for entry in entries:
        if entry.language and entry.language not in LANGUAGES:
            raise SentidbError(
                f'"{entry.lemma}" has the language "{entry.language[:40]}". Use {" or ".join(LANGUAGES)}.'
            )
        for code in [language or entry.language] if language or entry.language else LANGUAGES:
            alike[code, entry.lemma, entry.pos].append(entry)
    merged = []
    for (code, _, _), group in alike.items():
        own = [entry for entry in group if not entry.inflection_of] or group
        merged.append(own[0]._replace(language=code, polarity=fmean(entry.polarity for entry in own)))
    return merged
