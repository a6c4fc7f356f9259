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
    field text := sentidb_store.field_of_step(corpus, by);
    ids bigint[] := sentidb_store.narrowed(corpus, wanted);
    languages text[] := array(select language from sentidb_store.languages);
begin
    return query
    with spelt as materialized (
        select
            sentidb_store.spelling_of(period, value) as spelling, its_item as item, count(*) as reviews,
            language = any(languages) and (its_item is not null or not each_item) as is_read,
            array_agg(review_id) as members, max(posted_at)::date as last_day, sum(bytes) as bytes,
            count(posted_at) as dated, sum(day) as days, sum(day * day) as squares
        from sentidb_store.placed_reviews(corpus, ids, by, field), lateral (
            select case when each_item then item end collate "C" as its_item, date_part('epoch', posted_at) / 86400 as day
        ) as its
        group by period, value, its_item, language = any(languages)
    ),
    named as (
        select * from sentidb_store.named_places(field, array(select spelling from spelt), array(select reviews from spelt))
    ),
    places as materialized (
        select
            item, place_no, min(place) as place, max(last_day) as last_day, sum(bytes)::bigint as bytes,
            -- Arrays of different lengths have no aggregate.
            string_to_array(string_agg(array_to_string(members, ','), ','), ',')::bigint[] as review_ids,
            sum(dated)::float8 as dated, sum(days) as days, sum(squares) as squares,
            sum(days) / nullif(sum(dated), 0) as day, dense_rank() over (order by item)::integer as series
        from spelt join named using (spelling) where is_read group by item, place_no
    ),
    -- In order, if the dates differ more between the places than within them.
    ordering as (
        select
            series,
            by in ('day', 'week', 'month', 'quarter', 'year') or by not in ('item', 'stars') and coalesce(
                bool_and(dated > 0) and sum(squares - days * day) + 1e-3 * sum(dated)
                    < sum(days * day) - sum(days) ^ 2 / nullif(sum(dated), 0),
                false
            ) as in_order
        from places group by series having count(*) > 1
    )
    select
        row_number() over (order by series, day, place_no)::integer, series, item, place, in_order, last_day,
        review_ids, bytes
    from places join ordering using (series);
end
$$;
