-- One row is an aspect or topic, with how many sentences of these reviews name it.
create or replace function sentidb_store.mention_counts(corpus integer, review_ids bigint[], in_language text)
returns table (aspect_id integer, mentions bigint)
language plpgsql stable
set plan_cache_mode = force_custom_plan set min_parallel_index_scan_size = 0
as $$
declare
    topics integer[] := sentidb_store.topic_table(corpus);
begin
    return query
    select coalesce(nullif(topics[name_id], 0), name_id), count(*)
    from (select unnest(r.mentions) as name_id from sentidb_store.opinions_of(corpus, review_ids, in_language) as r) as named
    group by 1;
end
$$;
