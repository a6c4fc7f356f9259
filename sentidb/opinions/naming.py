"""The names of aspects and expressions."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sentidb.opinions import roles as r
from sentidb.opinions.matching import REACH, Matches
from sentidb.opinions.phrasebook import Kind
from sentidb.opinions.phrases import LONGEST_NAME, Phrases
from sentidb.opinions.phrasing import Phrasing
from sentidb.opinions.places import Places, only
from sentidb.opinions.polarity import Polarities
from sentidb.opinions.targets import Targets
from sentidb.text.analysis import Term
from sentidb.text.arrays import Numbers, distinct, has_bits

_NAMED_BY_LEMMA = ("NOUN", "ADJ", "PART")

Names = tuple[list[str], NDArray[np.int32]]


def aspect_names(phrasing: Phrasing, terms: list[Term], tokens: Places, first: Numbers, last: Numbers) -> Names:
    """The distinct names of phrases, and the index of each phrase's."""
    places = last[:, None] - np.arange(LONGEST_NAME)[::-1]
    columns = np.where(places >= first[:, None], tokens.term[places.clip(-1)] + 1, 0)
    rows, row = _distinct_rows(columns, (len(terms) + 1,) * LONGEST_NAME)
    used = distinct(columns[columns > 0] - 1, len(terms))[0].tolist()
    lemmas = {0: ""} | {number + 1: terms[number].lemma for number in used}
    for number in np.compress(has_bits(tokens.terms.roles[used], r.PARTICIPLE | r.ACTIVITY), used).tolist():
        lemmas[number + 1] = phrasing.describer.activity(terms[number]) or terms[number].form.lower()
    return _merged([f"{lemmas[a]} {lemmas[b]} {lemmas[c]}".lstrip() for a, b, c in rows], row)


def expression_names(
    phrasing: Phrasing,
    terms: list[Term],
    tokens: Places,
    phrases: Phrases,
    found: Matches,
    polarities: Polarities,
    targets: Targets,
    wanted: Numbers,
) -> Names:
    t, kept = tokens, found.where(wanted)
    kind = phrasing.kinds[kept.entry]
    spelt: dict[str, int] = {"": 0}

    def number(name: str) -> int:
        return spelt.setdefault(name, len(spelt))

    def lemmas(places: Numbers) -> Numbers:
        names = np.zeros(len(places), dtype=int)
        names[places >= 0] = [number(terms[term].lemma) for term in t.term[places[places >= 0]].tolist()]
        return names

    before = lemmas(polarities.lessener[wanted])
    is_noun = (kind == Kind.VERDICT) | (kind == Kind.FAULT)
    negators = np.where(is_noun, number(phrasing.noun_negator), number(phrasing.language.negator))
    before = np.where((polarities.negated | polarities.wished)[wanted], negators, before)
    # "Well" alone says little; "work well" does.
    verb = t.before(phrases.last_solid, kept.first, t.clause)
    is_manner = (kind == Kind.QUALITY) & t.has(r.VERB, verb) & ~t.has(r.COPULA, verb) & (t.head[kept.last] < 0)
    other = lemmas(only(is_manner & (kept.first == kept.last) & ~t.has(r.ARTICLE, verb + 1), verb))

    entries, index = np.unique(kept.entry, return_inverse=True)
    own = np.array([number(phrasing.entries[entry].name or "") for entry in entries.tolist()], dtype=int)[index]
    unnamed = np.flatnonzero((own == 0) | t.has(r.COMPOUND, kept.last))
    spans = t.term.take(kept.first[unnamed, None] + np.arange(REACH), mode="clip").tolist()
    own[unnamed] = [
        number(_spelt(phrasing, [terms[span[step]] for step in range(used.bit_length()) if used >> step & 1]))
        for span, used in zip(spans, kept.used[unnamed].tolist(), strict=True)
    ]

    is_absence = kind == Kind.ABSENCE
    missed = targets.head[wanted[is_absence]]
    missed_names, missed_name = aspect_names(phrasing, terms, t, phrases.first[missed], missed)
    other[is_absence] = np.array([number(name) for name in missed_names], dtype=int)[missed_name]
    is_first = is_absence | phrasing.verb_last
    columns = np.column_stack([before, np.where(is_first, own, other), np.where(is_first, other, own)])
    rows, row = _distinct_rows(columns, (len(spelt),) * 3)
    names = list(spelt)
    return _merged([" ".join([names[part] for part in parts if part]) for parts in rows], row)


def _spelt(phrasing: Phrasing, words: list[Term]) -> str:
    """Only the word that is inflected takes its base form: "stop working", "lange warten"."""
    if phrasing.verb_last:
        words.sort(key=lambda term: term.pos in ("VERB", "AUX"))
    inflected = words[-1 if phrasing.verb_last else 0]
    return " ".join(
        term.lemma if term.pos in _NAMED_BY_LEMMA or term is inflected else term.form.lower() for term in words
    )


def _distinct_rows(columns: Numbers, sizes: tuple[int, ...]) -> tuple[Iterator[tuple[int, ...]], Numbers]:
    keys, row = np.unique(np.ravel_multi_index(tuple(columns.T), sizes), return_inverse=True)
    # A list for each row would keep the garbage collector busy.
    return zip(*(column.tolist() for column in np.unravel_index(keys, sizes)), strict=True), row


def _merged(names: list[str], index: Numbers) -> Names:
    known: dict[str, int] = {}
    numbers = np.array([known.setdefault(name, len(known)) for name in names], dtype=np.int32)
    return list(known), numbers[index]
