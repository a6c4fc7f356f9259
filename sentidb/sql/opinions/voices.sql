-- One row is the criticism (-1) or the praise (1) of an aspect, with those of the reviews that have it, once each.
create or replace function sentidb_store.voices(corpus integer, review_ids bigint[])
returns table (aspect_id integer, side integer, said_in bigint[])
language plpgsql stable parallel safe cost 10000000
set plan_cache_mode = force_custom_plan set enable_seqscan = off set enable_sort = off set jit = off set work_mem = '256MB'
as $$
#variable_conflict use_column
declare
    j record := sentidb_store.judgement(corpus, review_ids);
begin
    return query
    -- In lots, whose tables of reviews fit the processor's cache.
    with lots as materialized (
        select review_ids[start:start + 999] as ids from generate_series(1, cardinality(review_ids), 1000) as start
    )
    select aspect_id, side, array_agg(review_id)
    from lots, lateral (
        select distinct aspect_id, case when polarity > 0 then 1 else -1 end as side, review_id
        from sentidb_store.judge(
            ids, null, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics
        )
        where aspect_id <> 0
    ) as in_lot
    group by aspect_id, side;
end
$$;
