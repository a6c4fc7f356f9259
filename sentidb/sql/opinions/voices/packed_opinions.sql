-- One row is one of these blocks of voices, with the columns of `judge` that its lists are made of.
-- `sides` is -1 or 1, and twice that for a row that is there again.
create or replace function sentidb_store.packed_opinions(corpus integer, block_ids integer[])
returns table (block_id integer, members bytea, review_ids bytea, aspect_ids bytea, expression_ids bytea, sides bytea)
language plpgsql stable
set plan_cache_mode = force_custom_plan set enable_seqscan = off set max_parallel_workers_per_gather = 0 set jit = off
as $$
declare
    j record := sentidb_store.judgement(corpus, null);
begin
    return query
    select b.block_id, array_send(b.review_ids), packed.*
    from sentidb_store.voice_blocks as b, lateral (
        select
            array_send(array_agg(review_id)), array_send(array_agg(aspect_id)), array_send(array_agg(expression_id)),
            array_send(array_agg(case when polarity > 0 then 1 else -1 end * (1 + again::integer)))
        from sentidb_store.judge(
            b.review_ids, null, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics
        )
        having count(*) > 0
    ) as packed
    where b.block_id = any(block_ids);
end
$$;
