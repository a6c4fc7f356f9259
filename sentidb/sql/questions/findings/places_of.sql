-- One row is a period, or a value of a field, with the slice's reviews in it. A `series` is the places that are
-- compared with each other: those of one item, or all. Values that follow one another in time, as the versions of an
-- app do, are `in_order` like periods.
create or replace function sentidb_store.places_of(corpus integer, wanted jsonb, period text, field text, each_item boolean)
returns table (
    place_no integer, series integer, item text, place text, in_order boolean, last_day date,
    review_ids bigint[], bytes bigint
)
language sql stable parallel safe set timezone = 'UTC' set datestyle = 'ISO'
as $$
    with placed as materialized (
        select
            review_id, posted_at, octet_length(text) as bytes, case when each_item then r.item end collate "C" as item,
            case
                when field is null then date_trunc(period, posted_at)::date::text
                when field = 'item' then r.item
                else nullif(coalesce(metadata ->> field, metadata #>> string_to_array(field, '.')), '')
            end collate "C" as place,
            date_part('epoch', posted_at) / 86400 as day
        from sentidb_store.reviews as r
        join sentidb_store.analysed_reviews(corpus, wanted) using (review_id)
        where corpus_id = corpus and (r.item is not null or not each_item)
    ),
    places as materialized (
        select
            item, place, max(posted_at)::date as last_day, array_agg(review_id) as review_ids, sum(bytes) as bytes,
            count(*) as reviews, count(day) as dated, avg(day) as day, var_pop(day) as spread
        from placed where place is not null group by item, place
    ),
    series as (
        select
            item, row_number() over (order by item)::integer as series,
            field is null or coalesce(
                field <> 'item' and bool_and(dated > 0) and sum(dated * spread) / nullif(sum(dated), 0)
                    < sum(dated * day * day) / nullif(sum(dated), 0) - (sum(dated * day) / nullif(sum(dated), 0)) ^ 2,
                false
            ) as in_order
        from places group by item having count(*) > 1
    )
    select
        row_number() over (order by series, day, place)::integer, series, p.item, place, in_order, last_day,
        review_ids, bytes
    from places as p join series as s on coalesce(p.item, '') = coalesce(s.item, '')
$$;
