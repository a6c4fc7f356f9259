"""Which reviews are the same, and erasure."""

from alembic import op

revision = "0005"
down_revision = "0004"

# A file is read as its last load read it. Which flags were given was not recorded, but for --id.
_SOURCES = """
    alter table sentidb_store.sources
        add header text[], add roles jsonb not null default '{}', add flags jsonb not null default '{}',
        add scale text, add date_order text, add misread jsonb not null default '{}',
        add holds int8multirange not null default '{}', add rows_loaded bigint;
    alter table sentidb_store.sources alter roles drop default, alter flags drop default;

    update sentidb_store.sources as s set holds = seen.holds
    from (
        select source_id, range_agg(int8range(review_id, review_id, '[]')) as holds
        from sentidb_store.sightings group by source_id
    ) as seen
    where seen.source_id = s.source_id;

    update sentidb_store.sources as s set
        roles = l.reading -> 'columns', scale = l.reading ->> 'scale', date_order = l.reading ->> 'date_order',
        flags = case l.reading ->> 'identity'
            when 'id' then jsonb_strip_nulls(jsonb_build_object('id', l.reading #> '{columns,id}')) else '{}'
        end,
        rows_loaded = (
            select sum(added + replaced + present + set_aside) from sentidb_store.load_batches
            where load_id = l.load_id and l.finished_at is not null
            -- A file whose reviews were deleted must bring them back.
            having sum(added + replaced + present) <= (
                select count(*) from sentidb_store.sightings where source_id = s.source_id
            )
        )
    from (select distinct on (source_id) * from sentidb_store.loads order by source_id, load_id desc) as l
    where l.source_id = s.source_id;

    alter table sentidb_store.corpora drop scale, drop date_order;
    alter table sentidb_store.loads
        add matched_by jsonb not null default '{}', add abandoned boolean not null default false;
    alter table sentidb_store.load_batches
        add updated integer not null default 0, add corrected integer not null default 0
"""
# Changing the columns' types writes the table anew once, where an update would leave it twice its size.
_REVIEWS = r"""
    create function pg_temp.last_source(bigint) returns integer language sql stable
    as 'select coalesce(max(source_id), 0) from sentidb_store.sightings where review_id = $1';
    create function pg_temp.reading_of(bigint) returns sentidb_store.sources language sql stable
    as 'select * from sentidb_store.sources where source_id = pg_temp.last_source($1)';

    alter table sentidb_store.reviews
        drop key, drop content_key, drop digest,
        add first_id bigint, add text_key bigint, add source_id integer,
        add date_blur smallint not null default 0, add scale text, add date_order text;
    alter table sentidb_store.reviews
        alter first_id type bigint using review_id,
        alter text_key type bigint using ('x' || left(encode(sha256(convert_to(
            translate(normalize(coalesce(nullif(text, ''), title, ''), nfc), E' \t\r\n\u00a0', ''), 'UTF8'
        )), 'hex'), 16))::bit(64)::bigint,
        alter source_id type integer using pg_temp.last_source(review_id),
        alter scale type text using case when stars is not null then (pg_temp.reading_of(review_id)).scale end,
        alter date_order type text using case
            when extract(day from posted_at at time zone 'UTC') <= 12 then (pg_temp.reading_of(review_id)).date_order
        end;
    alter table sentidb_store.reviews
        alter first_id set not null, alter text_key set not null, alter source_id set not null;
    create index reviews_text_key_idx on sentidb_store.reviews (text_key);
    create index reviews_external_id_idx on sentidb_store.reviews using spgist (external_id);

    drop function pg_temp.reading_of, pg_temp.last_source;
    drop table sentidb_store.sightings
"""
_ERASURE = """
    create table sentidb_store.erased (
        corpus_id integer references sentidb_store.corpora on delete cascade,
        key bigint,
        primary key (corpus_id, key)
    );
    create table sentidb_store.deletions (
        corpus_id integer not null references sentidb_store.corpora on delete cascade,
        change_no bigint not null,
        loaded_at timestamptz not null default now(),
        deleted_at timestamptz not null default now()
    )
"""


def upgrade() -> None:
    for statements in (_SOURCES, _REVIEWS, _ERASURE):
        op.get_bind().exec_driver_sql(statements)
