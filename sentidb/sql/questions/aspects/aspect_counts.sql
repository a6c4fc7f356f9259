-- One row is one of these aspects (of all, if that is null) that has opinions in these reviews.
-- `unnamed` counts a topic's opinions that are in it by their wording alone.
create or replace function sentidb_store.aspect_counts(
    corpus integer, review_ids bigint[], in_language text, wanted integer[]
)
returns table (
    aspect_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint, praise text[], criticism text[]
)
language plpgsql stable
set plan_cache_mode = force_custom_plan
as $$
#variable_conflict use_column
declare
    j record;
begin
    select * into j from sentidb_store.judgement(corpus);
    return query
    with counted as (
        select aspect_id, count(*) as reviews, sum(praises) as praised, sum(criticises) as criticised
        from sentidb_store.opinions_of(corpus, review_ids, in_language) as r, lateral (
            select aspect_id, max((polarity > 0)::integer) as praises, max((polarity < 0)::integer) as criticises
            from sentidb_store.judge(r, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics)
            where aspect_id <> 0
            group by aspect_id
        ) as in_review
        group by aspect_id
    ),
    said as (
        select aspect_id, expression_id, polarity > 0 as praises, count(*) as times, count(*) filter (where again) as unnamed
        from sentidb_store.opinions_of(corpus, review_ids, in_language) as r,
            sentidb_store.judge(r, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics)
        where aspect_id <> 0
        group by 1, 2, 3
    ),
    typical as (
        select
            aspect_id, sum(unnamed)::bigint as unnamed,
            (array_agg(name order by says_nothing, times desc, name) filter (where praises))[:4] as praise,
            (array_agg(name order by says_nothing, times desc, name) filter (where not praises))[:4] as criticism
        from said join sentidb_store.opinion_names on name_id = expression_id,
            lateral (select name in ('liked', 'disliked') as says_nothing) as from_column
        group by aspect_id
    )
    select aspect_id, reviews, praised, criticised, unnamed, coalesce(praise, '{}'), coalesce(criticism, '{}')
    from counted join typical using (aspect_id);
end
$$;
