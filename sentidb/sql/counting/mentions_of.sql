-- The names that these reviews mention, each with its number of sentences, the rarest first.
create or replace function sentidb_store.mentions_of(review_ids bigint[], out name_ids integer[], out mentions integer[])
language sql stable parallel safe
set enable_seqscan = off set jit = off set work_mem = '64MB'
as $$
    select array_agg(name_id), array_agg(mentions)
    from (
        select name_id, count(*)::integer as mentions
        from (select unnest(mentions) as name_id from sentidb_store.review_opinions where review_id = any(review_ids)) as named
        group by name_id
        order by 2, 1
    ) as counted
$$;
