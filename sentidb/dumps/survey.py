"""One pass over a table, to learn what only the whole of it can tell."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

from sentidb.dumps.columns.choosing import Columns
from sentidb.dumps.options import Conventions, Options, Precedent
from sentidb.dumps.records import SetAside
from sentidb.dumps.rows import Fields, Row, Table, as_text, is_blank, repair
from sentidb.dumps.values.cells import kind_of
from sentidb.dumps.values.dates import order_shown, read_date
from sentidb.dumps.values.language import detect_language, middle
from sentidb.dumps.values.ratings import LONGEST, read_rating
from sentidb.dumps.values.scales import Ratings
from sentidb.errors import SentidbError

TEXT_ROLES = ("text", "liked", "disliked", "title")
_SAMPLE_ROWS = 300
_SAMPLE_CHARACTERS = 2_000_000
_DISTINCT = 20_000  # more values than any column of ratings has
_DATED_RATINGS = 200_000
_KEYS = 500
_SPARSE_FORMATS = ("JSON", "JSON Lines", "XML", "SNAP", "TripAdvisor", "records")


def group_key(fields: Fields, roles: dict[str, str]) -> tuple[str, str] | None:
    """Reviews may be numbered afresh for each item."""
    group = as_text(fields.get(roles["group"])).strip()
    return (as_text(fields.get(roles.get("item", ""))).strip(), group) if group else None


def _noting_new_keys(rows: Iterator[Row], keys: set[str], noted: list[Fields]) -> Iterator[Row]:
    for row in rows:
        if not isinstance(row, SetAside) and not keys.issuperset(row[1]) and len(keys) < _KEYS:
            keys.update(row[1])
            noted.append(dict(row[1]))
        yield row


class Survey:
    def __init__(self, table: Table, options: Options, conventions: Conventions) -> None:
        self.table = table
        self.header: frozenset[str] = frozenset()
        self.precedent = Precedent()
        self.columns: Columns | None = None
        self._start()
        rows = table.read()
        head = self._head(rows)
        if not head:
            return
        sample = [dict(fields) for _, fields in head]
        keys = set[str]().union(*sample)
        self.header = frozenset(repair(key)[0] for key in keys)
        self.precedent = conventions.precedent(table.digest, self.header)
        # In JSON, a field may first appear far into the file. The choice is then made again.
        later: list[Fields] = []
        rest = _noting_new_keys(rows, keys, later)
        try:
            self.columns = Columns(table.name, sample, options, self.precedent.roles)
        except SentidbError:
            if table.format not in _SPARSE_FORMATS:
                raise
            deque(rest, maxlen=0)
        else:
            self._count(chain(head, rest), self.columns)
        if later or not self.columns:
            columns = Columns(table.name, sample + later, options, self.precedent.roles)
            if not self.columns or columns.roles != self.columns.roles:
                self.columns = columns
                self._start()
                self._count(table.read(), columns)

    def ratings_by_day(self, date_order: str | None) -> dict[date, Ratings]:
        by_day: dict[date, Ratings] = defaultdict(Ratings)
        for (day_first, month_first, cell), count in self.dated_ratings.items():
            if rating := read_rating(cell):
                by_day[month_first if date_order == "mdy" else day_first][rating] += count
        return by_day

    def _head(self, rows: Iterator[Row]) -> list[tuple[int, Fields]]:
        """The first readable rows. Those set aside on the way are counted."""
        head, size, fault = [], 0, None
        for row in rows:
            if isinstance(row, SetAside):
                self.rows += 1
                fault = fault or row
            elif not is_blank(row[1]):
                head.append(row)
                size += sum(len(value) for value in row[1].values() if isinstance(value, str))
                if len(head) == _SAMPLE_ROWS or size > _SAMPLE_CHARACTERS:
                    break
        if fault and not head:
            raise SentidbError(f"{self.table.name} has no row that can be read. On line {fault.line}, {fault.reason}.")
        return head

    def _start(self) -> None:
        self.rows = self.characters = 0
        self.verdicts = {"rating": Counter[str](), "label": Counter[str]()}
        self.orders = Counter[str]()
        self.date_examples: dict[str, tuple[int, str]] = {}
        self.unread_dates = 0
        # By the day with the day first, the day with the month first, and the rating.
        self.dated_ratings = Counter[tuple[date, date, str]]()
        self.ids_count_rows = False
        self.languages = Counter[str]()
        self.group_sizes = Counter[tuple[str, str]]()

    def _count(self, rows: Iterable[Row], columns: Columns) -> None:
        roles = columns.roles
        texts = [roles[role] for role in TEXT_ROLES if role in roles]
        verdicts = [(roles[role], seen) for role, seen in self.verdicts.items() if role in roles]
        dated, rated, grouped = roles.get("date"), roles.get("rating", ""), "group" in roles
        numbered = roles.get("id")
        first_numbers = {0, 1}
        count = characters = 0
        next_probe = 1
        for row in rows:
            if isinstance(row, SetAside):
                count += 1
                continue
            line, fields = row
            if columns.needs_lifting:
                columns.lift(fields)
            size = 0
            for name in texts:
                text = fields.get(name)
                size += len((text if type(text) is str else as_text(text)).strip())
            if not size and is_blank(fields):
                continue
            if numbered:
                number = as_text(fields.get(numbered))
                first_numbers = {first for first in first_numbers if number == str(first + count)}
                numbered = numbered if first_numbers else None
            count += 1
            if grouped and (key := group_key(fields, roles)):
                self.group_sizes[key] += 1
            if not size:
                continue
            characters += size
            for name, seen in verdicts:
                cell = as_text(fields.get(name))
                if cell in seen or len(seen) < _DISTINCT:
                    seen[cell if len(cell) <= LONGEST else cell.strip()[: LONGEST + 1]] += 1
            if dated and (cell := as_text(fields.get(dated))):
                self._count_date(line, cell, as_text(fields.get(rated)))
            if count >= next_probe:
                # Ever fewer rows are probed, each standing for those up to the next.
                step = 1 + count // 50
                next_probe = count + step
                whole = " ".join(as_text(fields.get(name)) for name in texts)
                self.languages[detect_language(middle(whole), "")] += step
        self.rows += count
        self.characters += characters
        self.ids_count_rows = bool(numbered)
        del self.languages[""]

    def _count_date(self, line: int, cell: str, rating: str) -> None:
        day_first = month_first = read_date(cell, "dmy")
        if order := order_shown(cell):
            self.orders[order] += 1
            self.date_examples.setdefault(order, (line, cell))
            month_first = read_date(cell, "mdy")
        if day_first and month_first:
            if 0 < len(rating) <= LONGEST and len(self.dated_ratings) < _DATED_RATINGS:
                self.dated_ratings[day_first.date(), month_first.date(), rating] += 1
        elif kind_of(cell) != "missing":
            self.unread_dates += 1
            self.date_examples.setdefault("unread", (line, cell))
