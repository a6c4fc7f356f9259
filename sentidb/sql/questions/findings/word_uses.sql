-- One row is a term of five of these reviews, which are in order, as `rises` reads it. It is a word,
-- a phrase of two, or a noun in a sentence that complains, whichever word the complaint was taken to be about.
-- Two nouns in a row, as in "fire alarm", are a noun too.
-- A review that has a word in two word classes counts twice here; `rise_evidence` is exact.
create or replace function sentidb_store.word_uses(corpus integer, review_ids bigint[], place_nos integer[])
returns table (source text, first_id integer, second_id integer, used_in integer[], times integer[])
language plpgsql stable parallel safe rows 10000
set plan_cache_mode = force_generic_plan set jit = off set work_mem = '256MB'
set enable_seqscan = off set enable_nestloop = off set enable_mergejoin = off set enable_sort = off
as $$
declare
    -- Reading the sentences of more reviews would take longer than all the rest. Opinions have phrases too.
    is_small boolean := cardinality(review_ids) <= 15000;
    its_words integer[] := case when is_small then array(
        select distinct unnest(word_ids) from sentidb_store.documents where review_id = any(review_ids)
    ) end;
begin
    return query
    with telling as materialized (
        select word_id, lemma_id, is_negator, pos in ('NOUN', 'PROPN') as is_noun
        from sentidb_store.telling_words(corpus, its_words)
    ),
    complaining as materialized (
        select distinct review_id, sentence_no, true as complains
        from sentidb_store.judged_opinions(corpus, review_ids) where polarity < 0
    ),
    tokens as materialized (
        select no, lemma_id, next_id, is_noun, complains and is_noun as is_blamed
        from (
            select no, complains, unnest(word_ids) as word_id, unnest(word_ids[2:]) as next_id
            from (
                select width_bucket(review_id, review_ids) as no, complains, word_ids
                from sentidb_store.sentences left join complaining using (review_id, sentence_no)
                where review_id = any(review_ids) offset 0
            ) as its_sentences
        ) as words
        join telling using (word_id)
    ),
    pairs as materialized (
        select
            no, tokens.lemma_id as one_id, second.lemma_id as other_id,
            bool_or(tokens.is_noun and second.is_noun) as is_noun, bool_or(is_blamed and second.is_noun) as is_blamed
        from tokens join telling as second on second.word_id = next_id and not second.is_negator
        group by 1, 2, 3
    ),
    once (no, its_source, one_id, other_id) as materialized (
        select distinct no, 'blamed noun', lemma_id, 0 from tokens where is_blamed
        union all
        select no, 'blamed noun', one_id, other_id from pairs where is_blamed
        union all
        select no, case when is_noun then 'noun' else 'phrase' end, one_id, other_id from pairs
    )
    select its_source, one_id, other_id, array_agg(place_nos[no]), null::integer[]
    from once
    where is_small and ((one_id, other_id) in (select one_id, other_id from once group by 1, 2 having count(*) >= 5)) is true
    group by its_source, one_id, other_id
    having count(*) >= 5
    union all
    select case when is_noun then 'noun' else 'word' end, lemma_id, 0, array_agg(place_no), array_agg(reviews)
    from (
        -- A place at a time, the smallest first, so that the counters stay in the processor's cache.
        select place_no, word_id, reviews
        from (
            select place_no, array_agg(review_id) as members
            from unnest(review_ids, place_nos) as placed (review_id, place_no) group by place_no order by count(*)
        ) as places,
        lateral (
            select word_id, count(*)::integer as reviews
            from (select unnest(word_ids) as word_id from sentidb_store.documents where review_id = any(members)) as used
            group by word_id
        ) as in_place
        offset 0
    ) as counted
    join telling using (word_id)
    where not is_negator
    group by lemma_id, is_noun
    having sum(reviews) >= 5;
end
$$;
