-- One row is one of these aspects (of all, if that is null) that has opinions in these reviews.
-- `unnamed` counts a topic's opinions that are in it by their wording alone.
create or replace function sentidb_store.aspect_counts(
    corpus integer, review_ids bigint[], in_language text, wanted integer[]
)
returns table (
    aspect_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint, praise text[], criticism text[]
)
language sql stable
as $$
    with tallies as (
        select
            aspect_id, expression_id, sum(reviews) as reviews, sum(praised) as praised, sum(criticised) as criticised,
            sum(unnamed) as unnamed
        from sentidb_store.shared_tallies(corpus, review_ids, in_language, wanted)
        where aspect_id <> 0
        group by 1, 2
    )
    select
        aspect_id, sum(reviews)::bigint,
        max(praised) filter (where expression_id is null)::bigint,
        max(criticised) filter (where expression_id is null)::bigint,
        sum(unnamed)::bigint,
        coalesce((array_agg(name order by says_little, praised desc, name) filter (where praised > 0 and name <> ''))[:4], '{}'),
        coalesce((array_agg(name order by says_little, criticised desc, name) filter (where criticised > 0 and name <> ''))[:4], '{}')
    from tallies
    left join sentidb_store.opinion_names on name_id = expression_id,
        lateral (select name in ('liked', 'disliked') as says_little) as from_column
    group by aspect_id
$$;
