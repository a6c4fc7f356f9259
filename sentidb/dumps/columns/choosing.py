"""Choose the column for each role, from the columns' names and a sample of their values."""

import re
from collections.abc import Callable

from sentidb.dumps.columns.column import Column, columns_of, take
from sentidb.dumps.columns.joined_dates import joined_date
from sentidb.dumps.columns.names import FOREIGN, HINTS, NESTED, NO_REVIEW, WHOLE, nested_rank, rank, squash
from sentidb.dumps.columns.subjects import of_the_subject
from sentidb.dumps.options import ROLES, Options
from sentidb.dumps.rows import Fields, repair
from sentidb.dumps.values.authors import is_named, is_rounded
from sentidb.dumps.values.dates import read_date
from sentidb.dumps.values.labels import read_label
from sentidb.dumps.values.ratings import read_rating
from sentidb.errors import SentidbError

_LIST_OF_ANSWERS = re.compile("(?i)categor|kategorie|responses|antworten")


def _is_text(column: Column) -> bool:
    return column.kind in ("words", "missing")


def _is_verdict(column: Column) -> bool:
    return column.mostly(lambda cell: read_label(cell) or read_rating(cell))


def _asks_for_satisfaction(column: Column) -> bool:
    name = WHOLE.sub("", squash(column.name))
    asks = HINTS["satisfaction"].search(name) and not (column.of_product or FOREIGN.search(name))
    return bool(asks) and column.kind != "missing" and _is_verdict(column)


def _is_date(column: Column) -> bool:
    return column.words < 14 and column.mostly(lambda cell: read_date(cell, None))


_VALUE_TESTS = {"rating": _is_verdict, "label": _is_verdict, "date": _is_date}


def _is_name(column: Column) -> bool:
    return column.kind not in ("list", "answer") and column.words < 60 and not column.has_answers


def _suits(column: Column, role: str) -> bool:
    """By its values alone."""
    if column.kind == "missing" or role == "group":
        return False
    if role in _VALUE_TESTS:
        return _VALUE_TESTS[role](column)
    if role in ("text", "title", "liked", "disliked"):
        return _is_text(column)
    return _is_name(column) and column.kind != "date" and (role != "id" or column.variety > 0.5)


def _listed(columns: list[Column], joint: str = "and") -> str:
    names = [f'"{repair(column.name[:60])[0]}"' for column in columns[:40]]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


class Columns:
    """`roles` maps each role that the file has to its column's name. A nested field's name has dots."""

    def __init__(self, file: str, sample: list[Fields], options: Options, remembered: dict[str, str | None]) -> None:
        self._file, self._rows = file, len(sample)
        self._all = columns_of(sample)
        self._subject = of_the_subject(self._all)
        self._joined = joined_date(self._all)
        self._chosen: dict[str, Column | None] = {}
        for role in ROLES:
            if (given := getattr(options, role)) is not None:
                self._chosen[role] = self._given(role, given)
                if (
                    role == "date"
                    and self._joined
                    and (column := self._chosen[role])
                    and column.path in self._joined.paths
                ):
                    self._chosen[role] = Column((self._joined.name,))
                else:
                    self._check(role)
        for role, name in remembered.items():
            self._recall(role, name)
        decided = {role for role, column in self._chosen.items() if column}
        self._choose()
        if "rating" not in decided:
            self._refuse_average()
        if options.item is None:
            self._refuse_rounded_items()
        chosen = {role: column for role in ROLES if (column := self._chosen.get(role))}
        self.roles = {role: column.name for role, column in chosen.items()}
        self.names = {repair(column.name)[0] for column in self._all}
        # For each role that neither a column nor a flag has settled, the unused columns that could take it.
        self.suited = {
            role: [repair(column.name)[0] for column in self._free() if _suits(column, role)]
            for role in ROLES
            if role not in self._chosen
        }
        # Another export may name its authors in another of these.
        self.author_columns = [
            column.name
            for column in self._free()
            if rank(column.name, "author") is not None and column not in self._subject
        ]
        dates = [] if "date" in self._chosen else self._ranked("date", lambda column: column.kind == "words")
        self.unread_dates = (dates[0].name, dates[0].cells[0]) if dates else None
        self._nested = sorted({column.path for column in chosen.values() if len(column.path) > 1})
        if self._joined and self.roles.get("date") != self._joined.name:
            self._joined = None
        self.needs_lifting = bool(self._nested or self._joined)
        text = chosen.get("text")
        place = nested_rank(text.name, "text") if text else None
        # A catalogue has names and descriptions too, but no column that is called a review.
        self.surely_reviews = bool("text" in decided or "liked" in chosen or (place is not None and place % NESTED < 3))
        self.headless = bool(text and text.unnamed)
        numbers = self._ranked("sentence number", lambda column: column.kind == "number")
        self.sentence_number = numbers[0].name if numbers else None
        del self._all, self._chosen, self._subject  # the sample must not stay in memory for each of many files

    def lift(self, fields: Fields) -> None:
        """Move the chosen nested fields to the top, under their dotted names, and join a date's columns."""
        if self._joined:
            fields[self._joined.name] = self._joined.cell(fields)
        for path in self._nested:
            fields[".".join(path)] = take(fields, path)

    def _named(self, name: str) -> Column | None:
        for same in (str, str.casefold, squash):
            matches = [column for column in self._all if same(column.name) == same(name)]
            if len(matches) == 1:
                return matches[0]
        return None

    def _recall(self, role: str, name: str | None) -> None:
        """Choose as for an earlier file, where no flag says otherwise and the column still suits."""
        column = self._named(name) if name else None
        test = _VALUE_TESTS.get(role)
        if name is None or (column and column in self._free() and (not test or test(column))):
            self._chosen.setdefault(role, column)

    def _given(self, role: str, name: str) -> Column | None:
        if name.lower() == "none":
            return None
        if column := self._named(name):
            return column
        if name.isdecimal() and 1 <= int(name) <= len(self._all):
            return self._all[int(name) - 1]
        raise SentidbError(f'{self._file} has no column "{name}". Give --{role} one of {_listed(self._all, "or")}.')

    def _check(self, role: str) -> None:
        column = self._chosen[role]
        test = _VALUE_TESTS.get(role)
        if column and test and not test(column):
            value = next((cell for cell in column.some if not test(Column((), [cell]))), "")
            raise SentidbError(
                f"{self._file}: --{role} names {_listed([column])}, but most of its values, such as "
                f'"{repair(value[:60])[0]}", cannot be read as a {role}.'
            )

    def _free(self) -> list[Column]:
        return [column for column in self._all if column not in self._chosen.values()]

    def _ranked(self, role: str, test: Callable[[Column], bool]) -> list[Column]:
        """The free columns with the best name for the role, among those whose values suit it."""
        ranks = {
            column: (column.kind == "missing", place)
            for column in self._free()
            if (place := nested_rank(column.name, role)) is not None and test(column)
        }
        best = [column for column in ranks if ranks[column] == min(ranks.values())]
        # Several deep fields called "title" or "date" are those of attachments, and no reason to ask.
        is_deep = len(best) > 1 and ranks[best[0]][1] >= NESTED
        return [] if is_deep and role not in ("text", "rating") else best

    def _settle(self, role: str, candidates: list[Column]) -> None:
        if role in self._chosen or not candidates:
            return
        # Scrapers write one moment in two ways.
        values = [[read_date(cell, "mdy") for cell in c.cells] if role == "date" else c.cells for c in candidates]
        if any(cells != values[0] for cells in values):
            count = "two" if len(candidates) == 2 else len(candidates)
            raise SentidbError(
                f"{self._file} has {count} columns that could be the {role}: {_listed(candidates)}. "
                f"Choose one with --{role}."
            )
        self._chosen[role] = min(candidates, key=lambda column: (column.kind != "number", column.name))

    def _unclaimed(self, test: Callable[[Column], object]) -> list[Column]:
        return [column for column in self._free() if not column.foreign and test(column)]

    def _refuse_average(self) -> None:
        """Scrapers repeat a product's 4.3 beside each of its reviews."""
        rating, item = self._chosen.get("rating"), self._chosen.get("item")
        if not (rating and item and len(rating.cells) == len(item.cells) >= 20 and item.variety <= 0.2):
            return
        one_each = len(set(zip(item.cells, rating.cells, strict=True))) == len(set(item.cells))
        if one_each and any(number % 0.5 for number in rating.numbers):
            raise SentidbError(
                f"{self._file}: {_listed([rating])} is the same for all reviews of an item, like an average. "
                "Name the reviews' own rating with --rating, or give --rating none."
            )

    def _refuse_rounded_items(self) -> None:
        if (item := self._chosen.get("item")) and (cell := next(filter(is_rounded, item.cells), None)):
            raise SentidbError(
                f'{self._file}: a spreadsheet has rounded the numbers in {_listed([item])}, as in "{cell}", so '
                "different items look alike. Export the file again, or name the column of items with --item, or none."
            )

    def _choose(self) -> None:
        sides = [self._ranked(role, _is_text) for role in ("liked", "disliked")]
        if all(side or self._chosen.get(role) for side, role in zip(sides, ("liked", "disliked"), strict=True)):
            self._settle("liked", sides[0])
            self._settle("disliked", sides[1])
        texts = self._ranked("text", lambda column: _is_text(column) and not self._holds_verdicts(column))
        self._settle("text", texts)
        self._choose_group()
        # Shops give all guests the user id 0.
        self._settle("author", self._ranked("author", lambda c: self._is_own_name(c) and c.mostly(is_named)))
        self._settle("author", self._ranked("author", self._is_own_name))
        self._settle("title", self._ranked("title", self._is_own_title))
        self._settle("item", self._ranked("item", _is_name))
        self._settle("item", [column for column in self._subject[:1] if column in self._free()])
        self._settle("date", self._ranked("date", _is_date))
        self._settle("date", [Column((self._joined.name,))] if self._joined else [])
        self._settle("id", self._ranked("id", lambda column: column.variety > 0.5 and _is_name(column))[:1])
        by_values = not any(self._chosen.get(role) for role in ("text", "liked", "disliked"))
        self._choose_verdict(by_values)
        self._choose_by_values(by_values)

    def _is_own_name(self, column: Column) -> bool:
        return _is_name(column) and column not in self._subject

    def _is_own_title(self, column: Column) -> bool:
        return self._is_own_name(column) and not self._is_repeated(column) and rank(column.name, "author") is None

    def _is_repeated(self, column: Column) -> bool:
        """A title that stands above many reviews, and is never missing, is their product's."""
        is_full = len(column.cells) >= max(20, 0.9 * self._rows)
        return is_full and column.variety <= 0.1 and squash(column.name) in ("title", "titel")

    @staticmethod
    def _holds_verdicts(column: Column) -> bool:
        """ "Bewertung" is the text in one shop's export and the rating in another's."""
        return rank(column.name, "rating") is not None and _is_verdict(column)

    def _choose_group(self) -> None:
        text = self._chosen.get("text")
        self.sentences = bool(text and rank(text.name, "sentence") is not None)
        if self.sentences or self._ranked("sentence number", _is_name):
            # A bare "id" is the review's only if it repeats.
            groups = self._ranked("group", lambda column: column.variety < 1 or squash(column.name) != "id")
            given = self._chosen.get("id")
            if given and rank(given.name, "group") is not None:
                groups = groups or [given]
            self._settle("group", [column for column in groups if column.words < 3])
        if self._chosen.get("group"):
            self.sentences = True
            self._chosen.setdefault("id", None)

    def _choose_verdict(self, by_values: bool) -> None:
        self._settle("rating", self._ranked("rating", _is_verdict))
        labels = self._ranked("label", _is_verdict)
        self._settle("label", [column for column in labels if column.kind != "number"] or labels)
        if not self._chosen.get("rating"):
            # Fractions such as 4.3 under an unknown name are a product's average.
            hinted = self._unclaimed(
                lambda column: (
                    HINTS["rating"].search(squash(column.name))
                    and column.kind == "number"
                    and all(number % 0.5 == 0 and number <= 100 for number in column.numbers)
                )
            )
            starred = self._unclaimed(
                lambda column: column.kind == "number" and column.mostly(re.compile("(?i)star|stern|[★⭐]").search)
            )
            self._settle("rating", hinted or starred)
        if any(self._chosen.get(role) for role in ("rating", "label")):
            return
        self._settle("label", self._unclaimed(lambda column: column.kind == "polarity"))
        self._settle("label", self._ranked("recommended", _is_verdict))
        if not self._chosen.get("label"):
            self._settle("rating", [column for column in self._free() if _asks_for_satisfaction(column)])
            numeric = self._unclaimed(lambda column: (by_values or column.unnamed) and _could_be_rating(column))
            self._settle("rating", [column for column in numeric if not _counts_rows(column)] or numeric)

    def _choose_by_values(self, no_text: bool) -> None:
        if no_text and "text" not in self._chosen:
            prose = [
                column
                for column in self._free()
                if column.words >= (1 if column.unnamed else 2.5)
                and not (column.of_product or column in self._subject)
                and not NO_REVIEW.search(
                    squash(_LIST_OF_ANSWERS.sub("", column.name) if column.has_answers else column.name)
                )
            ]
            # Beside answers to questions, a line of prose describes the writer.
            prose = [column for column in prose if column.has_answers] or prose
            longest = max((column.words for column in prose), default=0)
            title = self._chosen.get("title")
            if not title or longest > title.words:
                self._settle("text", [column for column in prose if column.words * 2 > longest])
            # A few short texts, such as "5 stars", may all look like something else.
            self._settle(
                "text", [c for c in self._free() if squash(c.name) in ("text", "reviewtext") and c.kind != "list"]
            )
            self._settle("title", self._unclaimed(lambda c: c.unnamed and c.words >= 2.5 and c.variety > 0.8)[:1])
        if not any(self._chosen.get(role) for role in ("text", "title", "liked", "disliked")):
            raise SentidbError(
                f"{self._file} has no column that looks like the text of a review. "
                f"Name it with --text: the columns are {_listed(self._all)}."
            )
        dates = self._unclaimed(
            lambda column: (
                column.kind == "date" and (column.unnamed or no_text or HINTS["date"].search(squash(column.name)))
            )
        )
        self._settle("date", dates if len(dates) == 1 else [])
        for column in self._free():
            if squash(column.name) == "name" and column not in self._subject:
                is_item = self._chosen.get("author") or (len(column.cells) >= 20 and column.variety < 0.2)
                self._settle("item" if is_item and column.variety < 1 else "author", [column])
        self._settle("item", [column for column in self._free() if self._is_repeated(column)][:1])


def _could_be_rating(column: Column) -> bool:
    if column.kind != "number" or not column.numbers:
        return False
    if not column.unnamed:
        return len(column.numbers) > 1 and column.numbers <= {1, 2, 3, 4, 5} and not _counts_rows(column)
    return all(-1 <= number <= 10 or number in (20, 30, 40, 50) for number in column.numbers)


def _counts_rows(column: Column) -> bool:
    counts = ([str(start + step) for step in range(len(column.cells))] for start in (0, 1))
    return column.cells in counts
