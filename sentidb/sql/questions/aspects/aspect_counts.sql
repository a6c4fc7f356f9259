-- One row is one of these aspects (of all, if that is null) that has opinions in the reviews, which are in order.
-- `unnamed` counts a topic's opinions that are in it by their wording alone.
create or replace function sentidb_store.aspect_counts(corpus integer, review_ids bigint[], wanted integer[])
returns table (
    aspect_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint, praise text[], criticism text[]
)
language sql stable parallel safe set enable_nestloop = off set enable_mergejoin = off
as $$
    with tallies as materialized (
        select list, aspect_id, expression_id, sum(reviews) as reviews
        from sentidb_store.voices(
            corpus, review_ids, '{praised, criticised, both, unnamed, praise, criticism}', wanted, only_count => true
        )
        group by 1, 2, 3
    ),
    totals as (
        select
            aspect_id, coalesce(max(reviews) filter (where list = 'praised'), 0) as praised,
            coalesce(max(reviews) filter (where list = 'criticised'), 0) as criticised,
            coalesce(max(reviews) filter (where list = 'both'), 0) as mixed,
            coalesce(max(reviews) filter (where list = 'unnamed'), 0) as unnamed
        from tallies where expression_id = 0 group by aspect_id
    ),
    -- Names are looked up only for those that may lead: four, and three that are passed over or put last.
    floors as (
        select list, aspect_id, (array_agg(reviews order by reviews desc))[7] as fewest
        from tallies where expression_id <> 0 and reviews > 1 group by 1, 2
    ),
    leaders as materialized (
        select list, aspect_id, reviews, (select name from sentidb_store.opinion_names where name_id = expression_id)
        from tallies left join floors using (list, aspect_id)
        where expression_id <> 0 and reviews >= coalesce(fewest, 1)
    ),
    worded as (
        select
            aspect_id,
            (array_agg(name order by says_little, reviews desc, name) filter (where list = 'praise'))[:4] as praise,
            (array_agg(name order by says_little, reviews desc, name) filter (where list = 'criticism'))[:4] as criticism
        from leaders, lateral (select name in (select name from sentidb_store.bare_expressions) as says_little) as its
        where name <> ''
        group by aspect_id
    )
    select
        aspect_id, praised + criticised - mixed, praised, criticised, unnamed, coalesce(praise, '{}'), coalesce(criticism, '{}')
    from totals left join worded using (aspect_id)
$$;
