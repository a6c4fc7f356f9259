-- One row is one of these aspects (of all, if that is null) that has opinions in the reviews `a`, or in `b`.
-- `unnamed` counts a topic's opinions that are in it by their wording alone.
create or replace function sentidb_store.aspect_counts(corpus integer, a bigint[], b bigint[], wanted integer[])
returns table (
    is_a boolean, aspect_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint,
    praise text[], criticism text[]
)
language sql stable set enable_mergejoin = off
as $$
    with tallies as materialized (
        select
            is_a, aspect_id, expression_id, sum(reviews::integer) as reviews, sum(praised::integer) as praised,
            sum(criticised::integer) as criticised, sum(unnamed::integer) as unnamed
        from sentidb_store.shared_tallies(corpus, a, b, wanted)
        where aspect_id <> 0
        group by 1, 2, 3
    ),
    -- Names are looked up only for those that may lead: four, and three that are passed over or put last.
    floors as (
        select
            is_a, aspect_id, sum(unnamed)::bigint as unnamed,
            coalesce((array_agg(praised order by praised desc) filter (where praised > 1))[7], 1) as least_praised,
            coalesce((array_agg(criticised order by criticised desc) filter (where criticised > 1))[7], 1) as least_criticised
        from tallies
        where expression_id is not null and (praised > 1 or criticised > 1 or unnamed > 0)
        group by 1, 2
    ),
    leaders as materialized (
        select t.*, floors.unnamed as all_unnamed, (select name from sentidb_store.opinion_names where name_id = expression_id)
        from tallies as t left join floors using (is_a, aspect_id)
        where expression_id is null or praised >= coalesce(least_praised, 1) or criticised >= coalesce(least_criticised, 1)
    )
    select
        is_a, aspect_id, max(reviews),
        max(praised) filter (where expression_id is null), max(criticised) filter (where expression_id is null),
        coalesce(max(all_unnamed), 0),
        coalesce((array_agg(name order by says_little, praised desc, name) filter (where praised > 0 and name <> ''))[:4], '{}'),
        coalesce((array_agg(name order by says_little, criticised desc, name) filter (where criticised > 0 and name <> ''))[:4], '{}')
    from leaders, lateral (select name in ('liked', 'disliked') as says_little) as from_column
    group by is_a, aspect_id
$$;
