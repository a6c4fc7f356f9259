"""Learning a lexicon from counts, for a recomputation and for a fold of an evaluation alike."""

from dataclasses import dataclass

from sentidb.errors import SentidbError
from sentidb.lexicons.adaptation import Judged, adapt, min_df_for
from sentidb.lexicons.bases import base_ids
from sentidb.lexicons.evidence import Classes, Counts
from sentidb.lexicons.settings import Settings
from sentidb.store.corpora import Corpus, require_analysed
from sentidb.store.database import Connection


@dataclass(frozen=True)
class Learned:
    classes: list[Classes]
    min_df: dict[str, int]
    bases: dict[str, int]
    words: list[Judged]


def learn(connection: Connection, corpus: Corpus, counts: Counts, settings: Settings) -> Learned:
    """A language that lacks a class keeps its base as it is. If all do, there is nothing to learn."""
    require_analysed(corpus)
    classes = counts.classes()
    usable = [row for row in classes if row.has_both]
    if not usable:
        sizes = "; ".join(
            f"{row.documents_positive:,} positive and {row.documents_negative:,} negative in {row.language}"
            for row in classes
        )
        raise SentidbError(
            f'A lexicon is learned from two classes, positive and negative reviews, but "{corpus.name}" has '
            f"{sizes or 'no reviews'}."
        )
    bases = base_ids(connection, settings.bases, [row.language for row in classes])
    min_df = {row.language: min_df_for(row, settings) for row in classes}
    evidence = counts.words(usable, min_df, bases)
    words = [
        judged
        for row in usable
        for judged in adapt([word for word in evidence if word.language == row.language], row, settings)
    ]
    return Learned(classes, min_df, bases, words)
