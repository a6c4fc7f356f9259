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
set enable_seqscan = off set enable_bitmapscan = off set jit = off set work_mem = '128MB'
as $$
    with documents as (
        select distinct review_id, sign from sentidb_store.sentences where review_id = any(review_ids)
    ),
    counted as (
        -- One small sort for each document is twice as fast as grouping all tokens at once.
        select word.word_id, d.sign, word.tf, 1 as df, word.sentences, 0 as negated
        from documents as d, lateral (
            select word_id, count(*)::integer as tf, count(distinct sentence_no)::integer as sentences
            from (
                select unnest(word_ids) as word_id, sentence_no
                from sentidb_store.sentences as s
                where s.review_id = d.review_id and s.sign is not distinct from d.sign
            ) as tokens
            group by word_id
        ) as word
        union all
        select word_ids[unnest(negated_at)], sign, 0, 0, 0, 1
        from sentidb_store.sentences
        where review_id = any(review_ids) and negated_at is not null
    )
    select
        word_id,
        coalesce(sum(tf) filter (where sign = 1), 0), coalesce(sum(tf) filter (where sign = -1), 0),
        coalesce(sum(df) filter (where sign = 1), 0), coalesce(sum(df) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where sign = 1), 0), coalesce(sum(sentences) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where coalesce(sign, 0) = 0), 0),
        coalesce(sum(negated) filter (where sign = 1), 0), coalesce(sum(negated) filter (where sign = -1), 0)
    from counted
    group by word_id
$$;
