-- One row is a period, item or value, with the share of the slice's reviews there that are also in `part`.
create or replace function sentidb.shares_by(corpus text, part jsonb, by text default 'month', slice jsonb default null)
returns table (
    place text, reviews bigint, counted bigint, mentions bigint, share float8, share_low float8, share_high float8,
    positive bigint, negative bigint
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with found as materialized (
        select array_agg(review_id) as ids, array_agg(distinct language) as languages
        from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), part)
    )
    select shares.*
    from found, sentidb_store.corpus_id_of(corpus) as id, sentidb_store.shares(
        id, slice, by, ids,
        coalesce(languages, array(select language from sentidb_store.class_counts where corpus_id = id))
    )
$$;

comment on function sentidb.shares_by is 'The share of reviews that are in the slice part, with its 95% interval, by period, item, stars or a field. Only the languages that occur in part count.';
