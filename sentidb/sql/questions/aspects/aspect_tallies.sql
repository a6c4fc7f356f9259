-- One row is a wanted aspect (null: any) with the reviews of `a` or of `b` that praise and criticise it, or, where it
-- has an expression, with the opinions that do so in those words.
create or replace function sentidb_store.aspect_tallies(corpus integer, a bigint[], b bigint[], wanted integer[])
returns table (
    is_a boolean, aspect_id integer, expression_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint
)
language plpgsql stable parallel safe cost 10000000
set plan_cache_mode = force_custom_plan set enable_seqscan = off set enable_sort = off set jit = off
as $$
#variable_conflict use_column
declare
    j record := sentidb_store.judgement(corpus, a || b);
begin
    return query
    -- In lots, whose tables of reviews fit the processor's cache.
    with lots as materialized (
        select is_a, ids[start:start + 1999] as ids
        from (values (true, a), (false, b)) as sides (is_a, ids), generate_series(1, cardinality(ids), 2000) as start
    )
    select
        is_a, aspect_id, expression_id, count(*) filter (where expression_id is null),
        sum(case when expression_id is null then least(praised, 1) else praised end),
        sum(case when expression_id is null then least(criticised, 1) else criticised end),
        sum(case when expression_id is null then 0 else unnamed end)
    from lots, lateral (
        select
            aspect_id, expression_id, count(*) filter (where polarity > 0)::integer as praised,
            count(*) filter (where polarity < 0)::integer as criticised, count(*) filter (where again)::integer as unnamed
        from sentidb_store.judge(
            ids, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics
        )
        group by grouping sets ((aspect_id, expression_id), (aspect_id, review_id))
    ) as in_lot
    group by is_a, aspect_id, expression_id;
end
$$;
