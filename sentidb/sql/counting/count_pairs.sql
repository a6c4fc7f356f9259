-- One row is an adjective with a noun, counted in sentences over the given reviews.
-- With `words`, only the pairs that have one of them.
create or replace function sentidb_store.count_pairs(review_ids bigint[], words integer[] default null)
returns table (
    noun_id integer, adjective_id integer,
    sentences_positive bigint, sentences_negative bigint, sentences_other bigint,
    negated_positive bigint, negated_negative bigint, negated_other bigint
)
language sql stable parallel safe
set enable_seqscan = off set enable_sort = off set jit = off set work_mem = '128MB'
as $$
    with pairs as (
        select
            review_id, sentence_no, coalesce(sign, 0) as sign, word_ids, negated_at,
            unnest(noun_at) as noun, unnest(adjective_at) as adjective
        from sentidb_store.sentences
        where review_id = any(review_ids) and adjective_at is not null
            and (words is null or word_ids && words)
    ),
    in_sentence as (
        select
            word_ids[noun] as noun_id, word_ids[adjective] as adjective_id, sign,
            bool_or(adjective = any(negated_at)) as negated
        from pairs
        where words is null or word_ids[noun] = any(words) or word_ids[adjective] = any(words)
        group by 1, 2, sign, review_id, sentence_no
    )
    select
        noun_id, adjective_id,
        count(*) filter (where sign = 1), count(*) filter (where sign = -1), count(*) filter (where sign = 0),
        count(*) filter (where negated and sign = 1),
        count(*) filter (where negated and sign = -1),
        count(*) filter (where negated and sign = 0)
    from in_sentence
    group by noun_id, adjective_id
$$;
