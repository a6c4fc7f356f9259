"""Lexicons and schedules."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"

PRIVATE = "sentidb_store"


def upgrade() -> None:
    op.create_table(
        "base_entries",
        sa.Column("base_id", sa.Integer(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("polarity", sa.Double(), nullable=False),
        sa.Column("negative", sa.Double(), nullable=True),
        sa.Column("positive", sa.Double(), nullable=True),
        sa.Column("inflection_of", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("base_id", "word_id", name="base_entries_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "base_lexicons",
        sa.Column("base_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("replaced", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("licence", sa.Text(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("entries", postgresql.JSONB(), nullable=False),
        sa.Column("imported_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("base_id", name="base_lexicons_pkey"),
        schema=PRIVATE,
    )
    op.create_index(
        "base_lexicons_name_idx",
        "base_lexicons",
        ["name"],
        unique=True,
        schema=PRIVATE,
        postgresql_where="not replaced",
    )
    op.create_table(
        "lexicon_overrides",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("polarity", sa.Double(), nullable=False),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("set_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="lexicon_overrides_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("corpus_id", "word_id", name="lexicon_overrides_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "lexicon_settings",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("settings", postgresql.JSONB(), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="lexicon_settings_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("corpus_id", name="lexicon_settings_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "lexicon_versions",
        sa.Column("version_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("settings", postgresql.JSONB(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("last_change", sa.BigInteger(), nullable=False),
        sa.Column("analyser_version", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="lexicon_versions_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("version_id", name="lexicon_versions_pkey"),
        sa.UniqueConstraint("corpus_id", "version", name="lexicon_versions_corpus_id_version_key"),
        schema=PRIVATE,
    )
    op.create_table(
        "schedules",
        sa.Column("schedule_id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("cron", sa.Text(), nullable=False),
        sa.Column("timezone", sa.Text(), nullable=False),
        sa.Column("retrain", sa.Boolean(), nullable=False),
        sa.Column("next_run_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="schedules_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("schedule_id", name="schedules_pkey"),
        sa.UniqueConstraint("corpus_id", "cron", "timezone", name="schedules_corpus_id_cron_timezone_key"),
        schema=PRIVATE,
    )
    op.create_table(
        "lexicon_in_use",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="lexicon_in_use_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["sentidb_store.lexicon_versions.version_id"],
            name="lexicon_in_use_version_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("corpus_id", name="lexicon_in_use_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "schedule_runs",
        sa.Column("run_id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("schedule_id", sa.Integer(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=True),
        sa.Column("retrained", sa.Boolean(), server_default="false", nullable=False),
        sa.Column("message", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["corpus_id"],
            ["sentidb_store.corpora.corpus_id"],
            name="schedule_runs_corpus_id_fkey",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["schedule_id"],
            ["sentidb_store.schedules.schedule_id"],
            name="schedule_runs_schedule_id_fkey",
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("run_id", name="schedule_runs_pkey"),
        schema=PRIVATE,
    )
    op.create_index("schedule_runs_schedule_id_idx", "schedule_runs", ["schedule_id"], schema=PRIVATE)
    op.create_table(
        "version_languages",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("base_id", sa.Integer(), nullable=True),
        sa.Column("documents_positive", sa.BigInteger(), nullable=False),
        sa.Column("documents_negative", sa.BigInteger(), nullable=False),
        sa.Column("min_df", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["base_id"], ["sentidb_store.base_lexicons.base_id"], name="version_languages_base_id_fkey"
        ),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["sentidb_store.lexicon_versions.version_id"],
            name="version_languages_version_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("version_id", "language", name="version_languages_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "version_overrides",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("polarity", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["sentidb_store.lexicon_versions.version_id"],
            name="version_overrides_version_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("version_id", "word_id", name="version_overrides_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "version_pairs",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("adjective_id", sa.Integer(), nullable=False),
        sa.Column("noun_id", sa.Integer(), nullable=False),
        sa.Column("polarity", sa.Double(), nullable=False),
        sa.Column("sentences_positive", sa.BigInteger(), nullable=False),
        sa.Column("sentences_negative", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["sentidb_store.lexicon_versions.version_id"],
            name="version_pairs_version_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("version_id", "adjective_id", "noun_id", name="version_pairs_pkey"),
        schema=PRIVATE,
    )
    op.create_table(
        "version_words",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("word_id", sa.Integer(), nullable=False),
        sa.Column("polarity", sa.Double(), nullable=True),
        sa.Column("origin", sa.Text(), nullable=True),
        sa.Column("seed", sa.SmallInteger(), nullable=False),
        sa.Column("tf_positive", sa.BigInteger(), nullable=False),
        sa.Column("tf_negative", sa.BigInteger(), nullable=False),
        sa.Column("df", sa.BigInteger(), nullable=False),
        sa.Column("delta_tfidf", sa.Double(), nullable=False),
        sa.Column("log_odds_z", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version_id"],
            ["sentidb_store.lexicon_versions.version_id"],
            name="version_words_version_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("version_id", "word_id", name="version_words_pkey"),
        schema=PRIVATE,
    )
