"""A sentence's term ids in as few bytes each as the highest needs."""

from alembic import op

revision = "0012"
down_revision = "0011"

_PACK = r"""
    create function sentidb_store.packed(term_ids integer[]) returns bytea language sql immutable
    return (
        select set_byte('\x00', 0, width) || string_agg(
            substr(int4send((id << 24) | ((id & 65280) << 8) | ((id >> 8) & 65280) | (id >> 24)), 1, width),
            '' order by place
        )
        from (
            select case when 65536 > all(term_ids) then 2 when 16777216 > all(term_ids) then 3 else 4 end offset 0
        ) as least_needed (width), unnest(term_ids) with ordinality as token (id, place)
        group by width
    )
"""


def upgrade() -> None:
    op.execute(_PACK)
    op.execute("alter table sentidb_store.sentences alter term_ids type bytea using sentidb_store.packed(term_ids)")
    op.execute("drop function sentidb_store.packed")
    op.alter_column("sentences", "term_ids", new_column_name="packed_terms", schema="sentidb_store")
    op.execute("analyze sentidb_store.sentences")
