"""The formats of SentiWordNet, SentiWS and VADER. Each reader takes rows of cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from sentidb.errors import SentidbError
from sentidb.lexicons.entries import CLASS_NAMED, Entry, as_lemma, classes_for, read_number

VADER_RANGE = 4

Cells = Sequence[str]


class Format(NamedTuple):
    name: str
    shape: re.Pattern[str]  # the start of an entry's cells, joined by tabs
    read: Callable[[Iterable[Cells]], Iterator[Entry]]
    sign: re.Pattern[str] | None = None  # where a plain table may have the shape too

    def is_shown_by(self, cells: Cells) -> bool:
        return (self.sign or self.shape).match("\t".join(cells)) is not None

    def fits(self, cells: Cells) -> bool:
        return self.shape.match("\t".join(cells)) is not None


def dominant_polarity(negative: float, positive: float) -> float:
    """Gezici et al., Eq. 1. Rounding keeps a tie a tie."""
    objective, negative, positive = (round(score, 12) for score in (1 - negative - positive, negative, positive))
    if objective >= max(negative, positive):
        return 0.0
    return positive if positive >= negative else -negative


def _read_sentiwordnet(rows: Iterable[Cells]) -> Iterator[Entry]:
    senses = defaultdict(list)
    for pos, _, positive, negative, terms, *_ in rows:
        scores = _within(negative, 1, terms), _within(positive, 1, terms)
        for term in terms.split():
            senses[as_lemma(term.rpartition("#")[0].replace("_", " ")), CLASS_NAMED[pos]].append(scores)
    for (lemma, pos), of_word in senses.items():
        means = [fmean(column) for column in zip(*of_word, strict=True)]
        yield Entry("en", lemma, pos, dominant_polarity(*means), means[0], means[1])


def _read_sentiws(rows: Iterable[Cells]) -> Iterator[Entry]:
    for head, weight, *inflections in rows:
        word, _, tag = head.strip().rpartition("|")
        entry = Entry("de", as_lemma(word), CLASS_NAMED[tag.lower()], _within(weight, 1, head))
        yield entry
        for form in ",".join(inflections).split(","):
            if lemma := as_lemma(form):
                yield entry._replace(lemma=lemma, inflection_of=entry.lemma)


def _read_split_sentiws(rows: Iterable[Cells]) -> Iterator[Entry]:
    return _read_sentiws([f"{word}|{tag.strip()}", *rest] for word, tag, *rest in rows)


def _read_vader(rows: Iterable[Cells]) -> Iterator[Entry]:
    for word, mean, *_ in rows:
        lemma, polarity = as_lemma(word), _within(mean, VADER_RANGE, word) / VADER_RANGE
        yield from (Entry("en", lemma, pos, polarity) for pos in classes_for(lemma))


def _within(cell: str, limit: int, word: str) -> float:
    number = read_number(cell)
    if number is None or abs(number) > limit:
        raise SentidbError(f'"{word[:80]}" has "{cell[:80]}", but needs a number from -{limit} to {limit}.')
    return number


FORMATS = (
    Format("sentiwordnet", re.compile(r"[anvrs]\t\d+\t[^\t]+\t[^\t]+\t[^\t]+#\d"), _read_sentiwordnet),
    Format("sentiws", re.compile(rf"[^\t|]+\|(?:{'|'.join(CLASS_NAMED)}) *\t", re.IGNORECASE), _read_sentiws),
    Format(
        "sentiws",
        re.compile(r"[^\t|]+\t *(?:NN|ADJX|VVINF|ADV) *\t"),
        _read_split_sentiws,
        re.compile(r"[^\t|]+\t *(?:ADJX|VVINF) *\t[^\t]*\d|([A-ZÄÖÜ]\w)[^\t|]*\t *NN *\t[^\t]*\d *\t *\1"),
    ),
    Format("vader", re.compile(r"[^\t]+\t[^\t]+\t[^\t]+\t *\[[-\d, ]*\]"), _read_vader),
)
