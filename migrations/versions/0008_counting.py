"""What slices are counted from: each document's distinct words, their sums by block, and frequent phrases."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "0008"
down_revision = "0007"

# So that slices are right at once, even where a corpus cannot be analysed again yet.
_FILL = """
    insert into sentidb_store.documents
    select d.review_id, d.corpus_id, d.tokens, d.sentences, d.sign, r.language, words.ids, words.counts
    from (
        select review_id, corpus_id, sign, sum(cardinality(word_ids)) as tokens, count(*) as sentences
        from sentidb_store.sentences group by 1, 2, 3 order by 1
    ) as d
    join sentidb_store.reviews as r using (review_id)
    cross join lateral (
        select
            array_agg(word_id order by plain, word_id) as ids,
            array_agg(counts order by word_id) filter (where not plain) as counts
        from (
            select
                word_id, count(*) = 1 and not bool_or(negated) as plain,
                (count(*) << 42) + (count(distinct sentence_no) << 21) + count(*) filter (where negated) as counts
            from (
                select
                    sentence_no, unnest(word_ids) as word_id,
                    generate_subscripts(word_ids, 1) = any(coalesce(negated_at, '{}')) as negated
                from sentidb_store.sentences as s
                where s.review_id = d.review_id and s.sign is not distinct from d.sign
            ) as tokens
            group by word_id
        ) as each_word
    ) as words
"""


def upgrade() -> None:
    op.create_table(
        "documents",
        sa.Column("review_id", sa.BigInteger, nullable=False),
        sa.Column("corpus_id", sa.Integer, nullable=False),
        sa.Column("tokens", sa.Integer, nullable=False),
        sa.Column("sentences", sa.Integer, nullable=False),
        sa.Column("sign", sa.SmallInteger),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("word_ids", ARRAY(sa.Integer), nullable=False),
        sa.Column("counts", ARRAY(sa.BigInteger)),
        schema="sentidb_store",
    )
    op.execute(_FILL)
    op.create_index("documents_review_id_idx", "documents", ["review_id"], schema="sentidb_store")
    op.create_table(
        "blocks",
        sa.Column("block_id", sa.Integer, sa.Identity(), primary_key=True),
        sa.Column(
            "corpus_id",
            sa.Integer,
            sa.ForeignKey("sentidb_store.corpora.corpus_id", ondelete="CASCADE", name="blocks_corpus_id_fkey"),
            nullable=False,
        ),
        sa.Column("review_ids", ARRAY(sa.BigInteger), nullable=False),
        sa.Column("word_ids", ARRAY(sa.Integer), nullable=False),
        sa.Column("signs", ARRAY(sa.SmallInteger), nullable=False),
        *(
            sa.Column(name, ARRAY(sa.Integer), nullable=False)
            for name in ("documents", "tokens", "sentences", "negated")
        ),
        *(sa.Column(name, ARRAY(sa.Integer)) for name in ("name_ids", "mentions")),
        schema="sentidb_store",
    )
    _create_phrases()


def _create_phrases() -> None:
    op.create_table(
        "phrase_lists",
        sa.Column(
            "corpus_id",
            sa.Integer,
            sa.ForeignKey("sentidb_store.corpora.corpus_id", ondelete="CASCADE", name="phrase_lists_corpus_id_fkey"),
            primary_key=True,
        ),
        sa.Column("keys", ARRAY(sa.BigInteger), nullable=False),
        sa.Column("sizes", ARRAY(sa.SmallInteger), nullable=False),
        *(sa.Column(name, ARRAY(sa.Integer), nullable=False) for name in ("uses", "last_spellings")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("most_unlisted", "chosen_from", "noted")),
        schema="sentidb_store",
    )
    op.create_table(
        "phrase_spellings",
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("corpus_id", "spelling_no")),
        sa.Column("phrase_no", sa.Integer, nullable=False),
        sa.Column("key", sa.BigInteger, nullable=False),
        *(sa.Column(name, ARRAY(sa.Integer), nullable=False) for name in ("word_ids", "term_ids")),
        schema="sentidb_store",
    )
    op.create_table(
        "review_phrases",
        sa.Column("review_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("corpus_id", sa.Integer, nullable=False),
        sa.Column("entries", ARRAY(sa.Integer)),
        schema="sentidb_store",
    )
