"""What a corpus's counts say about its words. The statistics come from the SQL formulas."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from psycopg.rows import args_row

from sentidb.store.database import Connection


class Classes(NamedTuple):
    language: str
    documents_positive: int
    documents_negative: int
    tokens_positive: int
    tokens_negative: int

    @property
    def documents(self) -> int:
        return self.documents_positive + self.documents_negative

    @property
    def has_both(self) -> bool:
        return bool(self.documents_positive and self.documents_negative)


class Evidence(NamedTuple):
    word_id: int
    language: str
    lemma: str
    pos: str
    base_polarity: float | None
    tf_positive: int
    tf_negative: int
    df: int
    delta_tfidf: float
    log_odds_z: float
    seed_score: float
    g_squared: float
    bits: float  # log2 of how much likelier it is in positive text


_WORDS = """
    select
        word_id, w.language, w.lemma, w.pos, b.polarity, tf_positive, tf_negative, df,
        sentidb.delta_tfidf(tf_positive, tf_negative, df, documents_positive, documents_negative),
        sentidb.log_odds_z(tf_positive, tf_negative, tokens_positive, tokens_negative),
        sentidb_store.seed_score(tf_positive, tf_negative, df, documents_positive, documents_negative),
        sentidb.g_squared(tf_positive, tf_negative, tokens_positive, tokens_negative),
        sentidb.leaning(tf_positive, tf_negative, tokens_positive, tokens_negative)
    from (select *, df_positive + df_negative as df from {counts}) as n
    join sentidb_store.words as w using (word_id)
    join unnest(
        %(language)s::text[], %(documents_positive)s::float8[], %(documents_negative)s::float8[],
        %(tokens_positive)s::float8[], %(tokens_negative)s::float8[],
        %(min_df)s::integer[], %(base_id)s::integer[]
    ) as t (
        language, documents_positive, documents_negative, tokens_positive, tokens_negative, min_df, base_id
    ) using (language)
    left join sentidb_store.base_entries as b using (base_id, word_id)
    where df >= %(least)s and df >= min_df and (sentidb.is_content_word(w.pos) or w.pos = 'PROPN')
    order by w.language, w.lemma collate "C", w.pos
"""


class Counts:
    """The running counts of a corpus, or fresh ones over some of its reviews."""

    def __init__(self, connection: Connection, corpus_id: int, review_ids: Sequence[int] | None) -> None:
        self._connection = connection
        ids = None if review_ids is None else [int(review_id) for review_id in review_ids]
        self._scope = {"corpus_id": corpus_id, "review_ids": ids}

    def classes(self) -> list[Classes]:
        source = self._source("class_counts", "count_classes")
        return self._rows(Classes, f"select {', '.join(Classes._fields)} from {source} order by 1", {})

    def words(self, classes: list[Classes], min_df: dict[str, int], bases: dict[str, int]) -> list[Evidence]:
        """The content words and names that are frequent enough to judge."""
        columns = {name: [getattr(row, name) for row in classes] for name in Classes._fields}
        columns["min_df"] = [min_df[row.language] for row in classes]
        columns["base_id"] = [bases.get(row.language) for row in classes]
        query = _WORDS.format(counts=self._source("word_counts", "count_words"))
        return self._rows(Evidence, query, columns | {"least": min(columns["min_df"])})

    def _source(self, table: str, function: str) -> str:
        if self._scope["review_ids"] is None:
            return f"sentidb_store.{table} where corpus_id = %(corpus_id)s"
        return f"sentidb_store.{function}(%(review_ids)s::bigint[])"

    def _rows(self, kind: Any, query: str, parameters: dict[str, Any]) -> list[Any]:
        cursor = self._connection.cursor(row_factory=args_row(kind), binary=True)
        return cursor.execute(query, self._scope | parameters, prepare=False).fetchall()
