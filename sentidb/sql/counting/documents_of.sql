-- The rows of `documents` for these reviews, counted from their sentences. `ingest/analysis/documents.py` gives the same.
create or replace function sentidb_store.documents_of(review_ids bigint[])
returns setof sentidb_store.documents language sql stable parallel safe
-- The planner cannot see into arrays, and during a load its statistics describe an empty table.
set enable_seqscan = off set enable_bitmapscan = off set jit = off
as $$
    select d.review_id, d.corpus_id, d.tokens, d.sentences, d.sign, r.language, words.ids, words.counts
    from (
        select review_id, corpus_id, sign, sum(cardinality(word_ids))::integer as tokens, count(*)::integer as sentences
        from sentidb_store.sentences
        where review_id = any(review_ids)
        group by review_id, corpus_id, sign
    ) as d
    join sentidb_store.reviews as r using (review_id)
    cross join lateral (
        select
            array_agg(word_id) filter (where not plain) || array_agg(word_id) filter (where plain) as ids,
            array_agg(counts) filter (where not plain) as counts
        from (
            select
                word_id, count(*) = 1 and not bool_or(negated) as plain,
                (count(*) << 42) + (count(distinct sentence_no) << 21) + count(*) filter (where negated) as counts
            from (
                select
                    sentence_no, unnest(word_ids) as word_id,
                    generate_subscripts(word_ids, 1) = any(coalesce(negated_at, '{}')) as negated
                from sentidb_store.sentences as s
                where s.review_id = d.review_id and s.sign is not distinct from d.sign
            ) as tokens
            group by word_id
            order by word_id
        ) as each_word
    ) as words
$$;
