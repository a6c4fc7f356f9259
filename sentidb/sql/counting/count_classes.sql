-- One row is a language, with the size of each class over the given reviews.
create or replace function sentidb_store.count_classes(review_ids bigint[])
returns table (
    language text,
    tokens_positive bigint, tokens_negative bigint, tokens_other bigint,
    sentences_positive bigint, sentences_negative bigint, sentences_other bigint,
    documents_positive bigint, documents_negative bigint
)
language sql stable parallel safe
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off
as $$
    with documents as (
        select review_id, coalesce(sign, 0) as sign, sum(cardinality(word_ids)) as tokens, count(*) as sentences
        from sentidb_store.sentences
        where review_id = any(review_ids)
        group by 1, 2
    )
    select
        r.language,
        coalesce(sum(tokens) filter (where sign = 1), 0),
        coalesce(sum(tokens) filter (where sign = -1), 0),
        coalesce(sum(tokens) filter (where sign = 0), 0),
        coalesce(sum(sentences) filter (where sign = 1), 0),
        coalesce(sum(sentences) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where sign = 0), 0),
        count(*) filter (where sign = 1),
        count(*) filter (where sign = -1)
    from documents
    join sentidb_store.reviews as r using (review_id)
    group by r.language
$$;
