-- One row is a language, with the size of each class over the given reviews.
create or replace function sentidb_store.count_classes(review_ids bigint[])
returns table (
    language text,
    tokens_positive bigint, tokens_negative bigint, tokens_other bigint,
    sentences_positive bigint, sentences_negative bigint, sentences_other bigint,
    documents_positive bigint, documents_negative bigint
)
language sql stable parallel safe rows 2
set enable_seqscan = off set jit = off
as $$
    select
        language,
        coalesce(sum(tokens) filter (where sign = 1), 0),
        coalesce(sum(tokens) filter (where sign = -1), 0),
        coalesce(sum(tokens) filter (where coalesce(sign, 0) = 0), 0),
        coalesce(sum(sentences) filter (where sign = 1), 0),
        coalesce(sum(sentences) filter (where sign = -1), 0),
        coalesce(sum(sentences) filter (where coalesce(sign, 0) = 0), 0),
        count(*) filter (where sign = 1),
        count(*) filter (where sign = -1)
    from sentidb_store.documents
    where review_id = any(review_ids)
    group by language
$$;
