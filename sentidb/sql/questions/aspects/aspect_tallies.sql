-- One row is a wanted aspect (null: any) with the reviews that praise and criticise it, or, where it has an
-- expression, with the opinions that do so in those words. `half` keeps the reviews with even (0) or odd (1) ids.
create or replace function sentidb_store.aspect_tallies(
    corpus integer, review_ids bigint[], in_language text, wanted integer[], half integer
)
returns table (
    aspect_id integer, expression_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint
)
language plpgsql stable parallel safe cost 10000000
set plan_cache_mode = force_custom_plan
as $$
#variable_conflict use_column
declare
    j record;
begin
    select * into j from sentidb_store.judgement(corpus, review_ids);
    return query
    with counted as not materialized (
        select * from sentidb_store.opinions_of(corpus, review_ids, in_language) where half is null or review_id % 2 = half
    )
    select aspect_id, null::integer, count(*), sum(praises), sum(criticises), 0
    from counted as r, lateral (
        select aspect_id, max((polarity > 0)::integer) as praises, max((polarity < 0)::integer) as criticises
        from sentidb_store.judge(r, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics)
        where aspect_id <> 0
        group by aspect_id
    ) as in_review
    group by aspect_id
    union all
    select
        aspect_id, expression_id, 0, count(*) filter (where polarity > 0), count(*) filter (where polarity < 0),
        count(*) filter (where again)
    from counted as r,
        sentidb_store.judge(r, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics)
    where aspect_id <> 0
    group by aspect_id, expression_id;
end
$$;
