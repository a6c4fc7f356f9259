-- One row is a word, counted over the given reviews. Loads, deletions, checks and slices all count here.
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
-- PostgreSQL cannot share out an aggregate over `unnest`. With no parallel scans to choose, it gives each half of the
-- union to a process of its own, once the reviews are many.
set plan_cache_mode = force_custom_plan set parallel_tuple_cost = 0 set parallel_setup_cost = 500
set min_parallel_index_scan_size = '1TB' set min_parallel_table_scan_size = '1TB'
as $$
begin
    return query
    select
        word,
        coalesce(sum(tf) filter (where sign = 1), 0), coalesce(sum(tf) filter (where sign = -1), 0),
        coalesce(sum(df) filter (where sign = 1), 0), coalesce(sum(df) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where sign = 1), 0), coalesce(sum(sentences) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where coalesce(sign, 0) = 0), 0),
        coalesce(sum(negated) filter (where sign = 1), 0), coalesce(sum(negated) filter (where sign = -1), 0)
    from (
        select word, sign, count(*)::integer as df, count(*)::integer as tf, count(*)::integer as sentences, 0 as negated
        from (
            select sign, unnest(word_ids[coalesce(cardinality(counts), 0) + 1:]) as word
            from sentidb_store.documents where review_id = any(review_ids)
        ) as used_once
        group by word, sign
        union all
        select
            word, sign, count(*)::integer, sum(sentidb_store.unpacked(packed, 'tokens'))::integer,
            sum(sentidb_store.unpacked(packed, 'sentences'))::integer,
            sum(sentidb_store.unpacked(packed, 'negated'))::integer
        from (
            select sign, unnest(word_ids[:cardinality(counts)]) as word, unnest(counts) as packed
            from sentidb_store.documents where review_id = any(review_ids)
        ) as repeated
        group by word, sign
    ) as halves
    group by word;
end
$$;
