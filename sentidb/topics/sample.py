"""The opinions and sentences of a corpus in one language: of reviews drawn by a hash, where there are very many."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentidb.languages import LANGUAGES
from sentidb.store.binary import array_elements
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

Places = NDArray[np.intp]

_LONGEST_MODIFIER = 3
_SAMPLE = """
    select array_agg(review_id) from sentidb_store.review_opinions
    where corpus_id = %(corpus_id)s and language = %(language)s and hashint8(review_id) %% (
        select ceil((tokens_positive + tokens_negative + tokens_other) / %(tokens)s::float8)::integer
        from sentidb_store.class_counts where corpus_id = %(corpus_id)s and language = %(language)s
    ) = 0
"""
_SAID = """
    select aspect.name, expression.name, opinions
    from (
        select own_aspect_id, expression_id, count(distinct review_id) as opinions
        from sentidb_store.judged_opinions(%s, %s::bigint[]) where not again group by 1, 2
    ) as said
    left join sentidb_store.opinion_names as aspect on aspect.name_id = own_aspect_id
    join sentidb_store.opinion_names as expression on expression.name_id = expression_id
    order by 1, 2
"""
_SENTENCES = """
    select array_agg(cardinality(word_ids)), string_agg(array_send(word_ids), '')
    from sentidb_store.sentences where review_id = any(%s::bigint[])
"""
_WORDS = """
    select lemma, pos, sentidb.is_content_word(pos) or pos = 'PROPN' from sentidb_store.words
    where word_id = any(%s::integer[]) order by word_id
"""


@dataclass(frozen=True)
class Sample:
    language: str
    said: list[tuple[str | None, str, int]]  # an aspect, an expression, and the reviews that have the two together
    lemmas: dict[str, int]  # their numbers. "" stands before each sentence, and after the last
    # For each token:
    lemma: Places
    is_content: NDArray[np.bool_]
    is_modifier: NDArray[np.bool_]  # it can stand between a noun and its determiner
    is_name: NDArray[np.bool_]

    @cached_property
    def aspects(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for aspect, _, opinions in self.said:
            if aspect and aspect not in LANGUAGES[self.language].empty_nouns:
                counts[aspect] += opinions
        return counts

    @cached_property
    def expressions(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for _, expression, opinions in self.said:
            counts[expression] += opinions
        return counts

    def mentions(self, names: list[str]) -> tuple[Places, Places, Places]:
        """For each place where one of the names stands: its number, and the tokens before and after its phrase."""
        in_order = np.argsort(self.lemma, kind="stable")
        bounds = np.searchsorted(self.lemma[in_order], np.arange(len(self.lemmas) + 1))
        found = [np.zeros((3, 0), dtype=np.intp)]
        for number, name in enumerate(names):
            words = [self.lemmas.get(word, -1) for word in name.split()]
            if words and min(words) >= 0:
                starts = in_order[bounds[words[0]] : bounds[words[0] + 1]]
                for step, word in enumerate(words[1:], 1):
                    starts = starts[self.lemma[starts + step] == word]
                found.append(np.array([np.full(len(starts), number), starts - 1, starts + len(words)]))
        numbers, before, after = np.hstack(found)
        for _ in range(_LONGEST_MODIFIER):
            before -= self.is_modifier[before]
        return numbers, before, after

    def proper_names(self, names: list[str]) -> set[str]:
        """Those that are mostly tagged as such."""
        numbers, _, after = self.mentions(names)
        votes = np.bincount(numbers, np.where(self.is_name[after - 1], 1, -1), len(names))
        return {name for name, vote in zip(names, votes, strict=True) if vote > 0}

    def is_one_of(self, words: frozenset[str], tokens: Places) -> NDArray[np.bool_]:
        return np.isin(self.lemma[tokens], [self.lemmas[word] for word in words if word in self.lemmas])


def read_sample(connection: Connection, corpus_id: int, language: str, tokens: int) -> Sample | None:
    """Of at most about so many tokens. None where there are no opinions."""
    review_ids = scalar(connection, _SAMPLE, {"corpus_id": corpus_id, "language": language, "tokens": tokens})
    said = connection.execute(_SAID, [corpus_id, review_ids or []]).fetchall()
    if not said:
        return None
    lengths, packed = connection.execute(_SENTENCES, [review_ids], binary=True).fetchall()[0]
    word_ids, word = np.unique(array_elements(packed, np.array(lengths), ">i4"), return_inverse=True)
    words = [*connection.execute(_WORDS, [word_ids.tolist()]), ("", "", False)]
    word = np.insert(word, np.cumsum([0, *lengths]), len(words) - 1)
    lemmas = {lemma: number for number, lemma in enumerate(sorted({lemma for lemma, _, _ in words}))}
    return Sample(
        language,
        said,
        lemmas,
        lemma=np.array([lemmas[lemma] for lemma, _, _ in words])[word],
        is_content=np.array([is_content for _, _, is_content in words])[word],
        is_modifier=np.array([pos in ("ADJ", "ADV", "NOUN", "PROPN") for _, pos, _ in words])[word],
        is_name=np.array([pos == "PROPN" for _, pos, _ in words])[word],
    )
