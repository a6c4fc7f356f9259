-- One row is a word, counted over the given reviews. Loads, deletions, checks and slices all count here.
create or replace function sentidb_store.count_words(review_ids bigint[])
returns table (
    word_id integer,
    tf_positive bigint, tf_negative bigint, df_positive bigint, df_negative bigint,
    sentences_positive bigint, sentences_negative bigint, sentences_other bigint,
    negated_positive bigint, negated_negative bigint
)
language sql stable parallel safe
-- The planner cannot see into arrays, and during a load its statistics describe an empty table.
set enable_seqscan = off set enable_sort = off set jit = off set work_mem = '128MB'
as $$
    with chunks as (
        -- A few reviews at a time keep the inner hash tables in the processor's cache.
        select array_agg(id) as ids from unnest(review_ids) with ordinality as given (id, n) group by n / 16
    ),
    by_sign as (
        select d.word_id, d.sign, sum(d.tf) as tf, count(*) as df, sum(d.sentences) as sentences, 0 as negated
        from chunks, lateral (
            select word_id, sign, sum(tf)::integer as tf, count(*)::integer as sentences
            from (
                select word_id, review_id, sign, count(*)::integer as tf
                from (
                    select unnest(word_ids) as word_id, review_id, sentence_no, sign
                    from sentidb_store.sentences where review_id = any(chunks.ids)
                ) as tokens
                group by word_id, review_id, sentence_no, sign
            ) as in_sentence
            group by word_id, review_id, sign
        ) as d
        group by d.word_id, d.sign
        union all
        select word_id, sign, 0, 0, 0, count(*)
        from (
            select word_ids[unnest(negated_at)] as word_id, sign
            from sentidb_store.sentences where review_id = any(review_ids) and negated_at is not null
        ) as negated
        group by word_id, sign
    )
    select
        word_id,
        coalesce(sum(tf) filter (where sign = 1), 0), coalesce(sum(tf) filter (where sign = -1), 0),
        coalesce(sum(df) filter (where sign = 1), 0), coalesce(sum(df) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where sign = 1), 0), coalesce(sum(sentences) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where coalesce(sign, 0) = 0), 0),
        coalesce(sum(negated) filter (where sign = 1), 0), coalesce(sum(negated) filter (where sign = -1), 0)
    from by_sign
    group by word_id
$$;
