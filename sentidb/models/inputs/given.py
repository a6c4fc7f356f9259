"""Analyses texts that are not stored, as a load would, and remembers where their tokens stand."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from sentidb.languages import LANGUAGES
from sentidb.models.arrays import Array, bounds_of
from sentidb.models.declaration import Input
from sentidb.models.inputs.documents import Documents, SentenceOpinions, Vocabulary, whole_text
from sentidb.opinions.found import in_hundredths
from sentidb.rows import Row
from sentidb.store.vocabulary import Word
from sentidb.text.analysis import Analysis, Passage, Tokens

# Each word's id in the vocabulary that a model was trained with, or None.
FindWords = Callable[[Sequence[Word]], list[int | None]]


class Span(NamedTuple):
    """A passage of a text."""

    passage: Passage
    offset: int  # where it starts in its field
    field: str  # "title" or "text"


class Text(NamedTuple):
    """A text, with the start of its result: its title, text and language at least, or else a note."""

    row: Row
    spans: list[Span]


class Given(NamedTuple):
    documents: Documents
    spans: list[Span]
    span: Array  # per sentence
    start: Array  # per token: its first and end character in the passage of its span
    end: Array


def no_words(words: Sequence[Word]) -> list[int | None]:
    return [None] * len(words)


def sentence_text(text: str, language: str) -> Text:
    return Text({"title": None, "text": text, "language": language}, [Span(Passage(text, whole=True), 0, "text")])


def analyse(language: str, texts: Sequence[Text], reads: Collection[Input], find_words: FindWords = no_words) -> Given:
    # A process that hands its texts to workers is spared importing spaCy.
    from sentidb.text.analyser import analyser

    spans = [span for text in texts for span in text.spans]
    passages = [span.passage for span in spans]
    # Only a method that reads whole texts takes other languages, and it needs no more than their sentences' bounds.
    reader = analyser(language if language in LANGUAGES else next(iter(LANGUAGES)))
    found: Analysis | Tokens
    opinions = None
    if "tags" in reads or "opinions" in reads:
        found = reader.analyse(passages)
        terms, term, negated = found.terms, found.term, found.negated
        word_ids = find_words([(language, term.lemma, term.pos) for term in terms])
        known = np.array([word_id or 0 for word_id in word_ids], dtype=np.int64)
        vocabulary = Vocabulary([term.form for term in terms], terms, known)
        to_noun = np.where(found.noun >= 0, found.noun - np.arange(len(term)), 0)
        opinions = _said(language, found) if "opinions" in reads else None
    else:
        found = reader.tokenize(passages)
        term, negated, to_noun = found.form, np.zeros(0, dtype=np.bool_), np.zeros(0, dtype=np.int64)
        vocabulary = Vocabulary(found.forms, [], to_noun)
    sentences = found.sentences
    whole = each = None
    if "texts" in reads:
        whole = np.array([whole_text(text.row["title"], text.row["text"]) for text in texts], dtype=object)
        places = zip(sentences.passage.tolist(), sentences.start.tolist(), sentences.end.tolist(), strict=True)
        each = np.array([passages[passage].text[start:end] for passage, start, end in places], dtype=object)
    documents = Documents(
        vocabulary,
        np.full(len(texts), language),
        np.searchsorted(sentences.passage, np.cumsum([0, *(len(text.spans) for text in texts)])),
        sentences.bounds,
        np.zeros(len(sentences.passage), dtype=np.int32),
        term,
        negated,
        to_noun,
        opinions,
        whole,
        each,
    )
    return Given(documents, spans, sentences.passage, found.start, found.end)


def documents_of(texts: Sequence[Text], reads: Collection[Input], find_words: FindWords = no_words) -> Documents:
    """Of texts in any mix of languages, in their order."""
    languages = np.array([text.row["language"] for text in texts])
    groups = {code: np.flatnonzero(languages == code) for code in np.unique(languages).tolist() or LANGUAGES}
    parts = [
        analyse(code, [texts[number] for number in numbers.tolist()], reads, find_words).documents
        for code, numbers in groups.items()
    ]
    return _joined(parts).take(np.argsort(np.concatenate(list(groups.values()))))


def _joined(parts: list[Documents]) -> Documents:
    def joined(name: str, owners: Sequence[object] = parts) -> Array:
        return np.concatenate([getattr(owner, name) for owner in owners])

    def bounds(name: str, owners: Sequence[object] = parts) -> Array:
        return bounds_of(np.concatenate([np.diff(getattr(owner, name)) for owner in owners]))

    known, said = [part.vocabulary for part in parts], [part.opinions for part in parts if part.opinions]
    forms, terms = (list(chain.from_iterable(getattr(each, name) for each in known)) for name in ("forms", "terms"))
    first_terms = np.cumsum([0, *(len(each.forms) for each in known[:-1])])
    return Documents(
        Vocabulary(forms, terms, joined("word_ids", known)),
        joined("language"),
        bounds("bounds"),
        bounds("starts"),
        joined("sign"),
        np.concatenate([part.term + first for part, first in zip(parts, first_terms, strict=True)]),
        joined("negated"),
        joined("to_noun"),
        SentenceOpinions(bounds("bounds", said), *(joined(name, said) for name in SentenceOpinions._fields[1:]))
        if said
        else None,
        None if parts[0].texts is None else joined("texts"),
    )


def _said(language: str, analysis: Analysis) -> SentenceOpinions:
    from sentidb.opinions.finding import find_opinions

    found, bounds = find_opinions(language, analysis), analysis.sentences.bounds
    # Rounded as they would be stored.
    polarity = in_hundredths(found.polarity) / 100
    kept = np.flatnonzero(polarity)
    sentence = found.sentence[kept]
    first, last = (ends[kept] - bounds[sentence] for ends in (found.expression_first, found.expression_last))
    return SentenceOpinions(bounds_of(np.bincount(sentence, minlength=len(bounds) - 1)), polarity[kept], first, last)
