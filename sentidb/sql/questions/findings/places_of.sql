-- One row is a period, or a value of a field, with the slice's analysed reviews in it. A `series` is the places that
-- are compared with each other: those of one item, or all. Values that follow one another in time, as the versions
-- of an app do, are `in_order` like periods.
create or replace function sentidb_store.places_of(corpus integer, wanted jsonb, by text, each_item boolean)
returns table (
    place_no integer, series integer, item text, place text, in_order boolean, last_day date,
    review_ids bigint[], bytes bigint
)
language sql stable parallel safe set timezone = 'UTC' set enable_nestloop = on
as $$
    with placed as materialized (
        select
            place_no, place, review_id, posted_at, bytes,
            case when each_item then r.item end collate "C" as item, date_part('epoch', posted_at) / 86400 as day
        from (
            select place_no, place, unnest(review_ids) as review_id from sentidb_store.review_groups(corpus, wanted, by)
        ) as g
        -- With `offset 0` a small slice does not scan the corpus.
        cross join lateral (
            select posted_at, item, language, octet_length(text) as bytes
            from sentidb_store.reviews where review_id = g.review_id offset 0
        ) as r
        where language in (select language from sentidb_store.languages)
            and (r.item is not null or not each_item)
    ),
    places as materialized (
        select
            item, place_no, min(place) as place, max(posted_at)::date as last_day, array_agg(review_id) as review_ids,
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
    from places join ordering using (series)
$$;
