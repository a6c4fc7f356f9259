-- The sums that a row of `blocks` holds for these reviews.
create or replace function sentidb_store.block_of(
    review_ids bigint[],
    out word_ids integer[], out signs smallint[], out documents integer[], out tokens integer[], out sentences integer[],
    out negated integer[]
)
language sql stable parallel safe
set enable_seqscan = off set jit = off set work_mem = '64MB'
as $$
    select
        array_agg(word_id), array_agg(sign), array_agg(documents), array_agg(tokens), array_agg(sentences), array_agg(negated)
    from (
        select
            word_id, sign, sum(documents)::integer as documents, sum(tokens)::integer as tokens,
            sum(sentences)::integer as sentences, sum(negated)::integer as negated
        from sentidb_store.count_documents(review_ids)
        group by word_id, sign
        order by word_id, sign
    ) as summed
$$;
