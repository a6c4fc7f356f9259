"""Corpora, reviews, sentences, counts and loads."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None

PRIVATE = "sentidb_store"


def upgrade() -> None:
    op.create_table(
        "corpora",
        sa.Column("corpus_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("uuid", sa.Uuid(), server_default=sa.text("gen_random_uuid()"), nullable=False),
        sa.Column("analyser_version", sa.Text(), nullable=True),
        sa.Column("scale", sa.Text(), nullable=True),
        sa.Column("date_order", sa.Text(), nullable=True),
        sa.Column("last_change", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("corpus_id", name="corpora_pkey"),
        sa.UniqueConstraint("name", name="corpora_name_key"),
        schema=PRIVATE,
    )
    op.create_table(
        "definitions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="definitions_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "pair_counts",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("noun_id", sa.Integer(), nullable=False),
        sa.Column("adjective_id", sa.Integer(), nullable=False),
        sa.Column("sentences_positive", sa.BigInteger(), nullable=False),
        sa.Column("sentences_negative", sa.BigInteger(), nullable=False),
        sa.Column("sentences_other", sa.BigInteger(), nullable=False),
        sa.Column("negated_positive", sa.BigInteger(), nullable=False),
        sa.Column("negated_negative", sa.BigInteger(), nullable=False),
        sa.Column("negated_other", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("corpus_id", "noun_id", "adjective_id", name="pair_counts_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "sentences",
        sa.Column("review_id", sa.BigInteger(), nullable=False),
        sa.Column("sentence_no", sa.Integer(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("first_char", sa.Integer(), nullable=False),
        sa.Column("end_char", sa.Integer(), nullable=False),
        sa.Column("sign", sa.SmallInteger(), nullable=True),
        sa.Column("in_title", sa.Boolean(), nullable=False),
        sa.Column("own_label", sa.Boolean(), nullable=False),
        sa.Column("word_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("term_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("negated_at", postgresql.ARRAY(sa.SmallInteger()), nullable=True),
        sa.Column("adjective_at", postgresql.ARRAY(sa.SmallInteger()), nullable=True),
        sa.Column("noun_at", postgresql.ARRAY(sa.SmallInteger()), nullable=True),
        sa.PrimaryKeyConstraint("review_id", "sentence_no", name="sentences_pkey"),
        schema=PRIVATE,
    )
    op.create_index("sentences_word_ids_idx", "sentences", ["word_ids"], schema=PRIVATE, postgresql_using="gin")
    op.create_index(
        "sentences_corpus_id_idx",
        "sentences",
        ["corpus_id"],
        schema=PRIVATE,
        postgresql_using="brin",
        postgresql_with={"pages_per_range": 32},
    )
    op.create_table(
        "terms",
        sa.Column("term_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.BigInteger(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("tag", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("term_id", name="terms_pkey"),
        sa.UniqueConstraint("key", name="terms_key_key"),
        schema=PRIVATE,
    )
    op.create_table(
        "word_counts",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("tf_positive", sa.BigInteger(), nullable=False),
        sa.Column("tf_negative", sa.BigInteger(), nullable=False),
        sa.Column("df_positive", sa.BigInteger(), nullable=False),
        sa.Column("df_negative", sa.BigInteger(), nullable=False),
        sa.Column("sentences_positive", sa.BigInteger(), nullable=False),
        sa.Column("sentences_negative", sa.BigInteger(), nullable=False),
        sa.Column("sentences_other", sa.BigInteger(), nullable=False),
        sa.Column("negated_positive", sa.BigInteger(), nullable=False),
        sa.Column("negated_negative", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("corpus_id", "word_id", name="word_counts_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "words",
        sa.Column("word_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("key", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("word_id", name="words_pkey"),
        sa.UniqueConstraint("key", name="words_key_key"),
        schema=PRIVATE,
    )
    op.create_index("words_lemma_idx", "words", ["lemma"], schema=PRIVATE, postgresql_using="hash")
    op.create_table(
        "changes",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("change_no", sa.BigInteger(), nullable=False),
        sa.Column("token", sa.Uuid(), server_default=sa.text("gen_random_uuid()"), nullable=False),
        sa.Column("added", postgresql.ARRAY(sa.BigInteger()), nullable=False),
        sa.Column("removed", postgresql.ARRAY(sa.BigInteger()), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="changes_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("corpus_id", "change_no", name="changes_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "class_counts",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("tokens_positive", sa.BigInteger(), nullable=False),
        sa.Column("tokens_negative", sa.BigInteger(), nullable=False),
        sa.Column("tokens_other", sa.BigInteger(), nullable=False),
        sa.Column("sentences_positive", sa.BigInteger(), nullable=False),
        sa.Column("sentences_negative", sa.BigInteger(), nullable=False),
        sa.Column("sentences_other", sa.BigInteger(), nullable=False),
        sa.Column("documents_positive", sa.BigInteger(), nullable=False),
        sa.Column("documents_negative", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="class_counts_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("corpus_id", "language", name="class_counts_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "reviews",
        sa.Column("review_id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=True),
        sa.Column("stars", sa.Double(), nullable=True),
        sa.Column("posted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("content_key", sa.LargeBinary(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=True),
        sa.Column("label_source", sa.Text(), nullable=True),
        sa.Column("external_id", sa.Text(), nullable=True),
        sa.Column("item", sa.Text(), nullable=True),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("metadata", postgresql.JSONB(), nullable=False),
        sa.Column("parts", postgresql.JSONB(), nullable=True),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="reviews_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("review_id", name="reviews_pkey"),
        sa.UniqueConstraint("key", "corpus_id", name="reviews_key_corpus_id_key"),
        schema=PRIVATE,
    )
    op.create_index("reviews_content_key_idx", "reviews", ["content_key"], schema=PRIVATE)
    op.create_index("reviews_corpus_id_posted_at_idx", "reviews", ["corpus_id", "posted_at"], schema=PRIVATE)
    op.create_index("reviews_item_idx", "reviews", ["item"], schema=PRIVATE, postgresql_using="spgist")
    op.create_table(
        "sources",
        sa.Column("source_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="sources_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("source_id", name="sources_pkey"),
        sa.UniqueConstraint("corpus_id", "digest", name="sources_corpus_id_digest_key"),
        schema=PRIVATE,
    )
    op.create_table(
        "loads",
        sa.Column("load_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.Column("reading", postgresql.JSONB(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["source_id"],
            ["sentidb_store.sources.source_id"],
            name="loads_source_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("load_id", name="loads_pkey"),
        schema=PRIVATE,
    )
    op.create_index("loads_source_id_idx", "loads", ["source_id"], schema=PRIVATE)
    op.create_table(
        "sightings",
        sa.Column("review_id", sa.BigInteger(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["review_id"],
            ["sentidb_store.reviews.review_id"],
            name="sightings_review_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("review_id", "source_id", name="sightings_pkey"),
        schema=PRIVATE,
    )
    op.create_index("sightings_source_id_idx", "sightings", ["source_id"], schema=PRIVATE)
    op.create_table(
        "load_batches",
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.Column("batch_no", sa.Integer(), nullable=False),
        sa.Column("added", sa.Integer(), nullable=False),
        sa.Column("replaced", sa.Integer(), nullable=False),
        sa.Column("present", sa.Integer(), nullable=False),
        sa.Column("set_aside", sa.Integer(), nullable=False),
        sa.Column("not_analysed", sa.Integer(), nullable=False),
        sa.Column("repaired", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["load_id"], ["sentidb_store.loads.load_id"], name="load_batches_load_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("load_id", "batch_no", name="load_batches_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "set_aside_rows",
        sa.Column("load_id", sa.Integer(), nullable=False),
        sa.Column("line", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("raw", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["load_id"],
            ["sentidb_store.loads.load_id"],
            name="set_aside_rows_load_id_fkey",
            ondelete="CASCADE",
        ),
        schema=PRIVATE,
    )
    op.create_index("set_aside_rows_load_id_idx", "set_aside_rows", ["load_id"], schema=PRIVATE)
    # Room in each page lets a count be updated in place, without touching its index.
    op.execute(f"alter table {PRIVATE}.word_counts set (fillfactor = 60)")
    op.execute(f"alter table {PRIVATE}.pair_counts set (fillfactor = 80)")
    # No plan depends on statistics of these, and gathering them is most of the cost of ANALYZE.
    unplanned = {
        "sentences": "term_ids negated_at adjective_at noun_at",
        "reviews": "text title digest parts",
    }
    for table, columns in unplanned.items():
        for column in columns.split():
            op.execute(f"alter table {PRIVATE}.{table} alter {column} set statistics 0")
