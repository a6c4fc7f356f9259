"""A plain table of words and polarities, with or without a header, word classes and languages."""

import math
import re
from collections.abc import Iterator, Sequence

from sentidb.errors import SentidbError
from sentidb.lexicons.entries import CLASS_NAMED, Entry, as_lemma, classes_for, read_label, read_number
from sentidb.lexicons.formats import Cells

HEADER_WITHIN = 20  # rows
WIDEST_KNOWN_SCALE = 5

# A name in the first set wins over those in the second.
_NAMES = {
    "word": ({"lemma", "word", "wort"}, {"words", "term", "token", "phrase", "text", "begriff", "ausdruck"}),
    "polarity": (
        {"polarity", "polarität", "polaritaet"},
        {"score", "sentiment", "sentimentscore", "valence", "value", "weight", "label", "wert", "gewicht"},
    ),
    "pos": ({"pos", "wordclass", "partofspeech", "wortart"}, {"tag", "postag"}),
    "language": ({"language", "sprache"}, {"lang"}),
}
Columns = tuple[dict[str, int], int]  # the place of each, and the first row of entries
_TOTAL = re.compile(
    r"(?i)\W*(grand |sub)?(totals?|sum|summe|gesamt(summe|ergebnis)?|ergebnis|average|mean|mittelwert|durchschnitt)\W*"
)
_NUMBER = r"\s*([-+]?\d+(?:\.\d+)?)\s*"


def find_columns(rows: Sequence[Cells]) -> Columns | None:
    return _by_header(rows) or _by_content(rows)


def read_table(rows: Sequence[Cells], scale: str | None) -> Iterator[Entry]:
    if not (found := find_columns(rows)):
        raise SentidbError(
            "it is not in the format of SentiWordNet, SentiWS or VADER, and has no clear columns of words "
            'and polarities. Head them "word" and "polarity".'
        )
    columns, start = found
    records = [
        {role: row[place].strip() if place < len(row) else "" for role, place in columns.items()}
        for row in rows[start:]
        if row != rows[start - 1] or not start  # joined files repeat their header
    ]
    records = [record for record in records if record["word"] or record["polarity"]]
    while len(records) > 1 and _is_total(records[-1], records[:-1]):
        records.pop()
    if 2 * sum(len(record["word"].split()) > 4 for record in records) > len(records):
        raise SentidbError("its entries are sentences and not words. Load reviews with `sentidb ingest`.")
    numbers = [read_number(record["polarity"]) for record in records]
    low, high = _parse_scale(scale) if scale else _own_scale([n for n in numbers if n is not None])
    for record, number in zip(records, numbers, strict=True):
        # A CSV for spreadsheets guards a leading sign with an apostrophe.
        lemma = as_lemma(re.sub(r"^'(?=[-+=@])", "", record["word"]))
        polarity = read_label(record["polarity"])
        if number is not None and low <= number <= high:
            polarity = (number - (low + high) / 2) / ((high - low) / 2)
        if polarity is None or not lemma or re.search(r'\n|^"\w|\w"$', record["word"]):  # stray quotes
            raise SentidbError(
                f'the row of "{record["word"][:80]}" and "{record["polarity"][:80]}" needs a word, '
                f"and a number from {low:g} to {high:g} or positive, negative or neutral."
            )
        language = record.get("language", "").lower() or None
        yield from (Entry(language, lemma, pos, polarity) for pos in _classes(lemma, record.get("pos", "")))


def _is_total(last: dict[str, str], others: list[dict[str, str]]) -> bool:
    """ "total" and "average" are words too, so something else must show it."""
    if not _TOTAL.fullmatch(last["word"]):
        return False
    number = read_number(last["polarity"])
    if number is None:
        return read_label(last["polarity"]) is None
    entries = [record for record in others if not _TOTAL.fullmatch(record["word"])]
    total = sum(read_number(record["polarity"]) or 0 for record in entries)
    computed = any(abs(number - figure) < 0.006 for figure in (total, total / max(1, len(entries)), len(entries)))
    stands_out = not last["word"].islower() and all(record["word"].islower() for record in entries)
    lacks_class = last.get("pos") == "" and others[0].get("pos") != ""
    return computed or stands_out or lacks_class or not last["word"].isalpha()


def _classes(lemma: str, given: str) -> tuple[str, ...]:
    if given and given.lower() not in CLASS_NAMED:
        raise SentidbError(f'"{lemma[:80]}" has the word class "{given[:80]}". Use ADJ, ADV, NOUN or VERB.')
    return (CLASS_NAMED[given.lower()],) if given else classes_for(lemma)


def _by_header(rows: Sequence[Cells]) -> Columns | None:
    for number, row in enumerate(rows[:HEADER_WITHIN]):
        names = [re.sub(r"[\W_]", "", as_lemma(cell)) for cell in row]
        places = {
            role: [at for at, name in enumerate(names) if name in first]
            or [at for at, name in enumerate(names) if name in second]
            for role, (first, second) in _NAMES.items()
        }
        if places["word"] and places["polarity"]:
            for role, found in places.items():
                if len(found) > 1:
                    raise SentidbError(
                        f'"{row[found[0]]}" and "{row[found[1]]}" could both be the {role}. '
                        f'Name only the right column "{role}".'
                    )
            return {role: found[0] for role, found in places.items() if found}, number + 1
    return None


def _by_content(rows: Sequence[Cells]) -> Columns | None:
    """Without names, every filled column must explain itself. A title or unknown header is passed over."""
    for number, row in enumerate(rows[:HEADER_WITHIN]):
        filled = [at for at, cell in enumerate(row) if cell.strip()]
        values = [at for at in filled if read_number(row[at]) is not None] or [
            at for at in filled[1:] if read_label(row[at]) is not None and row[at].strip().lower() != "pos"
        ]
        if len(filled) < 2 or (not values and _could_be_header(row)):
            continue
        if not values:
            break
        others = [at for at in filled if at != values[0]]
        tagged = len(others) == 2 and row[others[1]].strip().lower() in CLASS_NAMED
        widest = max(sum(bool(cell.strip()) for cell in later) for later in rows[number:])
        if len(values) == 1 and widest == len(filled) and (len(others) == 1 or tagged):
            return {"polarity": values[0], **dict(zip(("word", "pos"), others, strict=False))}, number
        break
    return None


def _could_be_header(row: Cells) -> bool:
    """Not so an entry with a damaged value, or a header that names a word class but no word."""
    names = [as_lemma(cell) for cell in row if cell.strip()]
    return all(
        re.fullmatch(r"[^\d/#]+|[a-z]+ ?\d", name) and name not in {"nan", "inf", "na", *_NAMES["pos"][0]}
        for name in names
    )


def _parse_scale(scale: str) -> tuple[float, float]:
    found = re.fullmatch(rf"{_NUMBER}(?:-|\.\.|to){_NUMBER}", scale)
    if not found or float(found[1]) >= float(found[2]):
        raise SentidbError(f'--scale takes the lowest and highest value, such as 1..9 or -5..5, not "{scale}".')
    return float(found[1]), float(found[2])


def _own_scale(numbers: list[float]) -> tuple[float, float]:
    """-1 to 1, or a wider scale about 0 such as AFINN's. A stray large value is more likely a slip."""
    beyond = [number for number in numbers if abs(number) > 1]
    reach = math.ceil(max(map(abs, beyond), default=1))
    if beyond and not (
        min(numbers) < 0 < max(numbers) and reach <= WIDEST_KNOWN_SCALE and 4 * len(beyond) >= len(numbers)
    ):
        raise SentidbError(
            f"its polarities run from {min(numbers):g} to {max(numbers):g}, beyond -1 to 1. "
            "Correct them, or give their scale, such as --scale 1..9."
        )
    return -reach, reach
