-- The rows of `voices`, judged now, for the reviews `judged` among `review_ids`. These are the lists:
--   praised, criticised, both   an aspect, with the reviews that do so
--   praise, criticism           an aspect and an expression
--   complaint                   an expression that criticises, whether or not it names an aspect
--   unnamed                     a topic, with a review for each opinion that is in it by its wording alone
-- `ingest/opinions/voices.py` gives the same.
create or replace function sentidb_store.live_voices(
    corpus integer, review_ids bigint[], judged bigint[], lists text[], wanted integer[]
)
returns table (list text, aspect_id integer, expression_id integer, said_in integer[])
language plpgsql stable parallel safe
set plan_cache_mode = force_custom_plan set enable_seqscan = off set enable_sort = off set jit = off set work_mem = '64MB'
as $$
#variable_conflict use_column
declare
    j record := sentidb_store.judgement(corpus, judged);
begin
    return query
    -- In lots, whose tables fit the processor's cache.
    with lots as materialized (
        select judged[start:start + 1999] as ids from generate_series(1, cardinality(judged), 2000) as start
    )
    select in_lot.* from lots, lateral (
        with said as materialized (
            select aspect_id, expression_id, polarity > 0 as praises, again, width_bucket(review_id, review_ids) as no
            from sentidb_store.judge(
                ids, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics
            )
            where polarity < 0 or not lists <@ '{criticised, criticism, complaint}'
        )
        select list, aspect_id, 0, array_agg(no)
        from (
            select aspect_id, no, unnest(case
                when bool_and(praises) then '{praised}' when bool_or(praises) then '{praised, criticised, both}'
                else '{criticised}'::text[]
            end) as list
            from said where aspect_id <> 0 and lists && '{praised, criticised, both}' group by aspect_id, no
        ) as once
        where list = any(lists)
        group by list, aspect_id
        union all
        select case when praises then 'praise' else 'criticism' end, aspect_id, expression_id, array_agg(no)
        from (
            select distinct praises, aspect_id, expression_id, no from said
            where aspect_id <> 0 and case when praises then 'praise' = any(lists) else 'criticism' = any(lists) end
        ) as once
        group by praises, aspect_id, expression_id
        union all
        select 'complaint', 0, expression_id, array_agg(no)
        from (select distinct expression_id, no from said where not praises and 'complaint' = any(lists)) as once
        group by expression_id
        union all
        select 'unnamed', aspect_id, 0, array_agg(no) from said where again and 'unnamed' = any(lists) group by aspect_id
    ) as in_lot;
end
$$;
