-- One row is a period, or a value of a field, with the slice's analysed reviews in it. A `series` is the places that
-- are compared with each other: those of one item, or all. Values that follow one another in time, as the versions
-- of an app do, are `in_order` like periods.
create or replace function sentidb_store.places_of(corpus integer, wanted jsonb, by text, each_item boolean)
returns table (
    place_no integer, series integer, item text, place text, in_order boolean, last_day date,
    review_ids bigint[], bytes bigint
)
language plpgsql stable parallel safe
set timezone = 'UTC' set plan_cache_mode = force_custom_plan set enable_nestloop = off set enable_mergejoin = off
set max_parallel_workers_per_gather = 0
as $$
#variable_conflict use_column
declare
    ids bigint[] := sentidb_store.narrowed(corpus, wanted);
begin
    return query
    with groups as materialized (select * from sentidb_store.review_groups(corpus, ids, by)),
    placed as not materialized (
        select place_no, review_id, posted_at, bytes, item, date_part('epoch', posted_at) / 86400 as day
        from (
            -- With `offset 0` the texts are not carried through the join.
            select review_id, posted_at, octet_length(text) as bytes, case when each_item then item end collate "C" as item
            from sentidb_store.reviews
            where corpus_id = corpus and (ids is null or review_id = any(ids))
                and language = any(array(select language from sentidb_store.languages)) and (item is not null or not each_item)
            offset 0
        ) as analysed
        join (select place_no, unnest(review_ids) as review_id from groups) as g using (review_id)
    ),
    places as materialized (
        select
            item, place_no, max(posted_at)::date as last_day, array_agg(review_id) as review_ids,
            sum(bytes) as bytes, count(day) as dated, avg(day) as day, var_pop(day) as spread,
            dense_rank() over (order by item)::integer as series
        from placed group by item, place_no
    ),
    -- In order, if the dates differ more between the places than within them.
    ordering as (
        select
            series,
            by in ('day', 'week', 'month', 'quarter', 'year') or by not in ('item', 'stars') and coalesce(
                bool_and(dated > 0) and sum(dated * spread) + 1e-3 * sum(dated)
                    < sum(dated * day * day) - sum(dated * day) ^ 2 / nullif(sum(dated), 0),
                false
            ) as in_order
        from places group by series having count(*) > 1
    )
    select
        row_number() over (order by series, day, place_no)::integer, series, item, place, in_order, last_day,
        review_ids, bytes
    from places join ordering using (series) join (select place_no, place from groups) as named using (place_no);
end
$$;
