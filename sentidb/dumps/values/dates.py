"""The ways in which files spell a date, in English and German."""

import re
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache

_MONTH_NAMES = (
    "jan(?:uary?)?|jän(?:ner)?",
    "feb(?:ruary?)?",
    "mar(?:ch)?|märz?|maerz|mrz",
    "apr(?:il)?",
    "ma[yi]",
    "jun[ei]?",
    "jul[yi]?",
    "aug(?:ust)?",
    "sep(?:t|tember)?",
    "o[ck]t(?:ober)?",
    "nov(?:ember)?",
    "de[cz](?:ember)?",
)
_MONTH = re.compile(r"(?<![^\W\d])(?:" + "|".join(f"({name})" for name in _MONTH_NAMES) + r")(?![^\W\d])")
_ZONES = {"utc": 0, "gmt": 0, "z": 0, "cet": 1, "mez": 1, "cest": 2, "mesz": 2, "bst": 1}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_TIME = re.compile(
    r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\b\.?)?\s*"
    rf"(?:({'|'.join(_ZONES)})\b)?\s*(?:([+-])(\d\d?):?(\d\d)?\b)?"
)
_YEAR_FIRST = re.compile(r"(?<![\d./-])(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?![\d/-])")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([-/. ]) ?(\d\d?)(?:\2|,) ?(\d{4}|\d\d)(?![\d:/]|\.\d)")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_LONGEST = 120

AS_OF = " as of "  # joins an age and the day on which it was true
_DAYS_IN = {
    "sec(?:ond)?s?|sekunden?": 1 / 86_400, "min(?:ute)?s?|minuten": 1 / 1440, "hours?|hrs?|h|stunden?|std": 1 / 24,
    "days?|d|tag(?:en)?": 1, "weeks?|wks?|w|wochen?": 7, "months?|mos?|monat(?:en)?": 30.44,
    "years?|yrs?|y|jahr(?:en)?": 365.25,
}  # fmt: skip
_AGE = re.compile(
    r"(?:\b(\d{1,3})|\b(?:an?|one|last|eine[mr]|letzte[nrs]?)\b) ?(?:"
    + "|".join(f"({unit})" for unit in _DAYS_IN)
    + r")\b"
)
_AGO = re.compile(r"\b(?:ago|last|vor|letzte[nrs]?)\b")
_DAYS_AGO = {"today": 0, "just now": 0, "heute": 0, "gerade eben": 0, "yesterday": 1, "vorgestern": 2, "gestern": 1}
_MONTH_ALONE = re.compile(r"\D*\d{4}(?:[-/.]\d\d?)?\D*")
_DAYS_IN_SHORTEST_MONTH = 28


@lru_cache(maxsize=1024)
def read_age(cell: str) -> tuple[float, float] | None:
    """The days that "3 weeks ago" goes back, and the days of its unit."""
    text = cell[:_LONGEST].lower()
    if len(text.split()) > 6:
        return None
    if (found := _AGE.search(text)) and _AGO.search(text):
        unit = list(_DAYS_IN.values())[(found.lastindex or 2) - 2]
        return int(found[1] or 1) * unit, unit
    return next(
        ((days, 1) for word, days in _DAYS_AGO.items() if re.fullmatch(rf"(\w+ )?{word}\W*(\w* ?\d.*)?", text)), None
    )


def blur_of(cell: str) -> int:
    """By how many days the cell's date may be off."""
    if len(cell) > 9 and cell[4] == "-" == cell[7]:
        return 0
    if AS_OF in cell and (age := read_age(cell.partition(AS_OF)[0])):
        return max(1, int(age[1]))
    return _DAYS_IN_SHORTEST_MONTH if _MONTH_ALONE.fullmatch(cell) else 0


def order_shown(cell: str) -> str | None:
    """For a date that starts with day and month: "dmy", "mdy", "dotted" or "either". Otherwise None."""
    if (cell[4:5] == "-" and cell[:4].isdigit()) or not (found := _YEAR_LAST.search(cell[:_LONGEST])):
        return None
    first, second = int(found[1]), int(found[3])
    if first == second or not 1 <= min(first, second) <= 12 or max(first, second) > 31:
        return None
    if max(first, second) > 12:
        return "dmy" if first > 12 else "mdy"
    if "," in found[0]:
        return "mdy"  # Amazon's "09 4, 2015"
    return "dotted" if found[2] == "." else "either"


@lru_cache(maxsize=8192)
def read_date(cell: str, order: str | None) -> datetime | None:
    """The moment in UTC, which is assumed where the cell names no zone."""
    if len(cell) > _LONGEST:
        return None
    if cell[4:5] == "-":
        try:
            moment = datetime.fromisoformat(cell)
            return _plausible(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
        except ValueError:
            pass
    return _read_spelled(cell, order)


def _plausible(moment: datetime) -> datetime | None:
    """Exports write the year 1 or 9999 for no date."""
    return moment.astimezone(UTC) if 1900 < moment.year < 2200 else None


def _read_spelled(cell: str, order: str | None) -> datetime | None:
    text = cell.strip().lower()
    try:
        if AS_OF in cell and (age := read_age(cell.partition(AS_OF)[0])):
            exported = read_date(cell.partition(AS_OF)[2], order)
            return exported and _plausible(exported - timedelta(days=age[0] if age[1] < 1 else round(age[0])))
        if re.fullmatch(r"\d+([.,]\d+)?(e\+?\d+)?", text):
            return _from_number(float(text.replace(",", ".")))
        clock = _TIME.search(text)
        day = _day(f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text, order)
        return _plausible(_at(day, clock) if clock else day) if day else None
    except (ValueError, OverflowError):
        return None


def _from_number(number: float) -> datetime | None:
    if 20_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if 1900_01_01 <= number <= 2100_12_31:
        return datetime(int(number) // 10_000, int(number) // 100 % 100, int(number) % 100, tzinfo=UTC)
    if 1990e10 <= number <= 2100e10:
        return datetime.strptime(f"{number:.0f}", "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / per_second < 5e9:
            return _EPOCH + timedelta(seconds=number / per_second)
    return None


def _day(text: str, order: str | None) -> datetime | None:
    if found := _YEAR_FIRST.search(text):
        year, month, day = found[1], int(found[2]), int(found[3] or 1)
    elif found := _YEAR_LAST.search(text):
        year, month, day = found[4], int(found[3]), int(found[1])
        if month > 12 or (order == "mdy" and day <= 12):
            day, month = month, day
    elif found := _MONTH.search(text):
        month, numbers = found.lastindex or 0, re.findall(r"\d+", text)
        if numbers and len(numbers[0]) == 4:
            numbers.reverse()
        if not (len(numbers) == 2 or (len(numbers) == 1 and len(numbers[0]) == 4)):
            return None
        year, day = numbers[-1], int(numbers[0]) if len(numbers) == 2 else 1
    else:
        return None
    century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900
    return datetime(century + int(year), month, day, tzinfo=UTC)


def _at(day: datetime, clock: re.Match[str]) -> datetime:
    hour, minute, second, fraction, half, zone, sign, hours, minutes = clock.groups()
    offset = timedelta(hours=_ZONES.get(zone, 0))
    if sign:
        offset = int(sign + "1") * timedelta(hours=int(hours), minutes=int(minutes or 0))
    return day.replace(
        hour=int(hour) % 12 + 12 * (half == "p") if half else int(hour),
        minute=int(minute),
        second=int(second or 0),
        microsecond=int((fraction or "").ljust(6, "0")[:6]),
        tzinfo=timezone(offset),
    )
