-- One row is a phrase of two words, or a noun in a sentence that complains, with the number of a place's reviews
-- that have it. Such a noun is counted whichever word the complaint was taken to be about.
create or replace function sentidb_store.sentence_counts(corpus integer, review_ids bigint[], place_nos integer[])
returns table (place_no integer, source text, first_id integer, second_id integer, reviews bigint)
language sql stable parallel safe rows 100000 cost 100000
set jit = off set work_mem = '256MB' set enable_nestloop = off set enable_mergejoin = off
as $$
    with placed as materialized (select unnest(review_ids) as review_id, unnest(place_nos) as place_no),
    telling as materialized (
        select word_id, lemma_id, is_negator, pos in ('NOUN', 'PROPN') as is_noun
        from sentidb_store.telling_words(corpus)
    ),
    complaining as materialized (
        select distinct review_id, sentence_no, true as complains
        from sentidb_store.judged_opinions(corpus, review_ids) where polarity < 0
    ),
    tokens as materialized (
        select review_id, lemma_id, next_id, complains and is_noun as is_blamed
        from (
            select review_id, complains, unnest(word_ids) as word_id, unnest(word_ids[2:]) as next_id
            from sentidb_store.sentences left join complaining using (review_id, sentence_no)
            where review_id = any(review_ids)
        ) as words
        join telling using (word_id)
    ),
    once (review_id, first_id, second_id) as (
        select distinct review_id, lemma_id, 0 from tokens where is_blamed
        union all
        select distinct review_id, tokens.lemma_id, second.lemma_id
        from tokens join telling as second on second.word_id = next_id and not second.is_negator
    )
    select place_no, case second_id when 0 then 'blamed noun' else 'phrase' end, first_id, second_id, count(*)
    from once join placed using (review_id)
    group by place_no, first_id, second_id
$$;
