-- One row: the size and ratings of a slice.
create or replace function sentidb.slice_summary(corpus text, slice jsonb default null)
returns table (
    reviews bigint, counted bigint, positive bigint, neutral bigint, negative bigint, unrated bigint,
    stars float8, first_day date, last_day date
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select
        count(*),
        case when slice ? 'sample' then (
            select case when subtract then count(r.review_id) else cardinality(review_ids) end
            from sentidb_store.counting_plan(sentidb_store.corpus_id_of(corpus), slice)
        ) else count(*) end,
        count(*) filter (where label = 'positive'), count(*) filter (where label = 'neutral'),
        count(*) filter (where label = 'negative'), count(*) filter (where label is null),
        avg(stars), (min(posted_at) at time zone 'UTC')::date, (max(posted_at) at time zone 'UTC')::date
    from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), slice) as r
$$;

comment on function sentidb.slice_summary is 'A slice''s reviews by label, their mean stars and their dates. counted is below reviews where its statistics rest on a sample.';
