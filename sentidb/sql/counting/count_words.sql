-- One row is a word, counted over the given reviews. Deletions, checks and slices all count here.
create or replace function sentidb_store.count_words(review_ids bigint[])
returns table (
    word_id integer,
    tf_positive bigint, tf_negative bigint, df_positive bigint, df_negative bigint,
    sentences_positive bigint, sentences_negative bigint, sentences_other bigint,
    negated_positive bigint, negated_negative bigint
)
language plpgsql stable parallel safe rows 10000
-- During a load the planner's statistics describe an empty table.
set enable_seqscan = off set enable_sort = off set jit = off set work_mem = '128MB'
-- PostgreSQL cannot share out an aggregate over `unnest`. With no parallel scans to choose, it gives each branch of the
-- unions to a process of its own, from about 1,500 reviews on.
set plan_cache_mode = force_custom_plan set parallel_tuple_cost = 0 set parallel_setup_cost = 1500
set min_parallel_index_scan_size = '1TB' set min_parallel_table_scan_size = '1TB'
as $$
#variable_conflict use_column
declare
    covered record := sentidb_store.covering_blocks(count_words.review_ids);
begin
    return query
    select
        word_id,
        coalesce(sum(tokens) filter (where sign = 1), 0), coalesce(sum(tokens) filter (where sign = -1), 0),
        coalesce(sum(documents) filter (where sign = 1), 0), coalesce(sum(documents) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where sign = 1), 0), coalesce(sum(sentences) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where coalesce(sign, 0) = 0), 0),
        coalesce(sum(negated) filter (where sign = 1), 0), coalesce(sum(negated) filter (where sign = -1), 0)
    from (
        select * from sentidb_store.count_documents(covered.rest)
        union all
        select word_id, sign, -documents, -tokens, -sentences, -negated
        from sentidb_store.count_documents(covered.surplus) where covered.surplus <> '{}'
        union all
        select
            unnest(word_ids), unnest(signs), unnest(documents), unnest(tokens), unnest(sentences), unnest(negated)
        from sentidb_store.blocks where block_id = any(covered.block_ids)
    ) as parts
    group by word_id
    having covered.surplus = '{}' or sum(documents) > 0;
end
$$;
