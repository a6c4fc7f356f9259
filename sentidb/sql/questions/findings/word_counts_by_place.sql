-- One row is a word that the reviews of a place use, with their number.
-- A review that has it in two word classes counts twice here; `rise_evidence` is exact.
create or replace function sentidb_store.word_counts_by_place(corpus integer, review_ids bigint[], place_nos integer[])
returns table (place_no integer, source text, first_id integer, second_id integer, reviews bigint)
language sql stable parallel safe rows 100000 cost 100000
set jit = off set work_mem = '256MB' set enable_seqscan = off set enable_mergejoin = off
as $$
    -- A place at a time, so that the counters stay in the processor's cache.
    with counted as materialized (
        select place_no, word_id, reviews
        from (
            select place_no, array_agg(review_id) as members
            from unnest(review_ids, place_nos) as placed (review_id, place_no) group by place_no
        ) as places,
        lateral (
            select word_id, count(*) as reviews
            from (select unnest(word_ids) as word_id from sentidb_store.documents where review_id = any(members))
                as used
            group by word_id
        ) as in_place
    ),
    telling as materialized (
        select word_id, lemma_id, pos in ('NOUN', 'PROPN') as is_noun from sentidb_store.telling_words(corpus)
        where not is_negator
    )
    select place_no, case when is_noun then 'noun' else 'word' end, lemma_id, 0, sum(reviews)::bigint
    from counted join telling using (word_id)
    group by place_no, lemma_id, is_noun
$$;
