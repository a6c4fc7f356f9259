"""Finding in the text the words and phrases that a corpus's owner has given a polarity. They become candidates."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sentidb.ingest.opinions.said import OPINION, Said
from sentidb.languages.language import Language
from sentidb.text.analysis import Analysis, Passage


@lru_cache(maxsize=4)
def spelt_out(language: str, entries: tuple[str, ...]) -> dict[str, list[str]]:
    """The tokens of each entry that has any."""
    from sentidb.text.analyser import analyser

    tokens = analyser(language).tokenize([Passage(entry, whole=True) for entry in entries])
    bounds = tokens.sentences.bounds.tolist()
    words: dict[str, list[str]] = defaultdict(list)
    for passage, start, end in zip(tokens.sentences.passage.tolist(), bounds, bounds[1:], strict=False):
        words[entries[passage]] += [tokens.forms[form].lower() for form in tokens.form[start:end].tolist()]
    return dict(words)


def add_entries(said: Said, language: Language, analysis: Analysis, entries: tuple[str, ...]) -> None:
    """A phrase takes the place of what the finder read in its words, so "dirty martini" can be no complaint."""
    opinions, bounds = said.opinions, analysis.sentences.bounds
    kept = np.ones(len(opinions), dtype=np.bool_)
    added = []
    for entry, first, last in _matches(analysis, spelt_out(language.code, entries)):
        sentence = int(np.searchsorted(bounds, first, side="right")) - 1
        near = np.arange(*np.searchsorted(opinions["sentence"], [sentence, sentence + 1]))
        inside = near[(opinions["expression_first"][near] <= last) & (opinions["expression_last"][near] >= first)]
        is_phrase = " " in entry
        if len(inside) and not is_phrase and (opinions["word"][inside] == first).any():
            continue
        kept[inside] = False
        targeted = opinions[inside[opinions["aspect"][inside] >= 0]]
        new = targeted[np.unique(targeted["noun"], return_index=True)[1]]
        if not len(new):
            new = _with_target(said, analysis, sentence, first, last)
        negated = bool(analysis.negated[first]) and language.negators.isdisjoint(entry.split())
        new["expression"] = said.number(f"{language.negator} {entry}" if negated else entry)
        new["expression_first"], new["expression_last"], new["word"] = first, last, -1 if is_phrase else first
        new["polarity"], new["turned"] = 0, negated
        added.append(new)
    said.opinions = opinions[kept]
    if added:
        said.add(np.concatenate(added))


def _matches(analysis: Analysis, entries: dict[str, list[str]]) -> Iterator[tuple[str, int, int]]:
    """Each entry's uses, with their first and last token. A word matches a lemma or a form, and the longest wins."""
    by_first = defaultdict(list)
    for entry, words in entries.items():
        by_first[words[0]].append((entry, words))
    spellings = [(term.form.lower(), term.lemma) for term in analysis.terms]
    opens = np.array([not by_first.keys().isdisjoint(pair) for pair in spellings], dtype=np.bool_)
    bounds, free_from = analysis.sentences.bounds, 0
    for first in np.flatnonzero(opens[analysis.term]).tolist():
        if first < free_from:
            continue
        end = bounds[np.searchsorted(bounds, first, side="right")]
        possible = [each for word in spellings[analysis.term[first]] for each in by_first.get(word, ())]
        for entry, words in sorted(possible, key=lambda pair: -len(pair[1])):
            if first + len(words) <= end and all(
                word in spellings[analysis.term[place]] for place, word in enumerate(words, first)
            ):
                free_from = first + len(words)
                yield entry, first, free_from - 1
                break


def _with_target(said: Said, analysis: Analysis, sentence: int, first: int, last: int) -> NDArray[np.void]:
    """One opinion on these words' noun: the one that they describe, or else the nearest in their clause."""
    start, end = analysis.sentences.bounds[sentence : sentence + 2]
    clause = start + np.flatnonzero(np.isin(analysis.clause[start:end], analysis.clause[[first, last]]))
    new = np.zeros(1, dtype=OPINION)
    new["sentence"], new["clause_first"], new["clause_last"] = sentence, clause[0], clause[-1]
    new["aspect"] = new["noun"] = new["target_first"] = new["target_last"] = -1

    mentions = said.mentions[slice(*np.searchsorted(said.mentions["last"], [start, end]))]
    heads = mentions["last"]
    within = (heads >= first) & (heads <= last)
    choices = (
        np.isin(heads, [analysis.noun[first], analysis.noun[last]]),
        (heads == analysis.head[last]) & ~within,
        (heads >= clause[0]) & (heads < first),
        (heads <= clause[-1]) & (heads > last),
        within,
    )
    if len(possible := next((mentions[choice] for choice in choices if choice.any()), mentions[:0])):
        mention = possible[np.argmin(np.abs(possible["last"] - first))]
        new["aspect"], new["target_first"] = mention["aspect"], mention["first"]
        new["noun"] = new["target_last"] = mention["last"]
        new["clause_first"], new["clause_last"] = min(clause[0], mention["first"]), max(clause[-1], mention["last"])
    return new
