"""How a corpus uses its commonest aspects in one language."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentidb.languages import LANGUAGES
from sentidb.store.binary import array_elements
from sentidb.store.database import Connection
from sentidb.store.queries import scalar

MOST_TOKENS = 3_000_000
MOST_ASPECTS = 500
FEWEST_OPINIONS = 2

_SAMPLE = """
    select array_agg(review_id) from sentidb_store.review_opinions
    where corpus_id = %(corpus_id)s and language = %(language)s and review_id %% (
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


@dataclass(frozen=True)
class Usage:
    language: str
    aspects: list[str]  # the commonest first
    opinions: list[int]  # on each
    expressions: Counter[str]  # all, with their opinions
    said: sparse.csr_array  # a row for each aspect, and a column for each expression
    around: sparse.csr_array  # the same for each content word: the sentences that have both


def read_usage(connection: Connection, corpus_id: int, language: str) -> Usage | None:
    """From evenly spread reviews, where there are very many. None where there are no opinions."""
    sample = scalar(connection, _SAMPLE, {"corpus_id": corpus_id, "language": language, "tokens": MOST_TOKENS})
    pairs = connection.execute(_SAID, [corpus_id, sample or []]).fetchall()
    if not pairs:
        return None
    counts: Counter[str] = Counter()
    expressions: Counter[str] = Counter()
    for aspect, expression, opinions in pairs:
        expressions[expression] += opinions
        if aspect and aspect not in LANGUAGES[language].empty_nouns:
            counts[aspect] += opinions
    aspects = [aspect for aspect, opinions in counts.most_common(MOST_ASPECTS) if opinions >= FEWEST_OPINIONS]
    rows, columns = ({name: place for place, name in enumerate(names)} for names in (aspects, expressions))
    said = sparse.dok_array((len(rows), len(columns)))
    for aspect, expression, opinions in pairs:
        if aspect in rows:
            said[rows[aspect], columns[expression]] = opinions
    around = _words_around(connection, sample, aspects)
    return Usage(language, aspects, [counts[aspect] for aspect in aspects], expressions, said.tocsr(), around)


def _words_around(connection: Connection, review_ids: list[int], aspects: list[str]) -> sparse.csr_array:
    """A sentence names an aspect if it has all of its words."""
    lengths, packed = connection.execute(_SENTENCES, [review_ids], binary=True).fetchall()[0]
    word_ids, word = np.unique(array_elements(packed, np.array(lengths), ">i4"), return_inverse=True)
    known = connection.execute(
        "select lemma, sentidb.is_content_word(pos) or pos = 'PROPN' from sentidb_store.words"
        " where word_id = any(%s::integer[]) order by word_id",
        [word_ids.tolist()],
    ).fetchall()
    lemmas = {
        lemma: place for place, lemma in enumerate(sorted({lemma for lemma, has_content in known if has_content}))
    }
    lemma = np.array([lemmas[lemma] if has_content else -1 for lemma, has_content in known])[word]
    sentence, kept = np.repeat(np.arange(len(lengths)), lengths), lemma >= 0
    has = sparse.csr_array((np.ones(kept.sum()), (sentence[kept], lemma[kept])), (len(lengths), len(lemmas))).sign()

    made_of = sparse.dok_array((len(aspects), len(lemmas)))
    for row, aspect in enumerate(aspects):
        parts = {lemmas[part] for part in aspect.split() if part in lemmas}
        for part in parts:
            made_of[row, part] = 1 / len(parts)
    names = (made_of.tocsr() @ has.T > 0.99).astype(float)
    around = names @ has
    return sparse.csr_array(around - around.multiply(made_of.tocsr().sign()))
