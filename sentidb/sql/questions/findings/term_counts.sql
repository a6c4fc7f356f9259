-- One row is a term that the reviews of a place use, with their number: a complaint, a word or a phrase of two words.
-- A review that has a word in two word classes counts twice here; `term_sentences` is exact.
create or replace function sentidb_store.term_counts(corpus integer, review_ids bigint[], place_nos integer[])
returns table (place_no integer, source text, first_id integer, second_id integer, reviews bigint)
language sql stable parallel safe rows 1000000
set jit = off set work_mem = '256MB' set enable_nestloop = off set enable_mergejoin = off
as $$
    with placed as materialized (select unnest(review_ids) as review_id, unnest(place_nos) as place_no),
    telling as materialized (select * from sentidb_store.telling_words(corpus)),
    complaints as materialized (select * from sentidb_store.complaint_terms(corpus, review_ids)),
    said as materialized (
        select review_id, word_ids from sentidb_store.sentences where review_id = any(review_ids)
    ),
    words as (
        select place_no, word_id, count(*) as reviews
        from (
            select place_no, unnest(word_ids) as word_id
            from sentidb_store.documents join placed using (review_id) where review_id = any(review_ids)
        ) as used
        group by 1, 2
    ),
    phrases as (
        select distinct review_id, a.lemma_id as first_id, b.lemma_id as second_id
        from (select review_id, unnest(word_ids) as first_word, unnest(word_ids[2:]) as second_word from said) as pairs
        join telling as a on a.word_id = first_word
        join telling as b on b.word_id = second_word and not b.is_negator
    )
    select place_no, 'opinion', first_id, second_id, count(*)
    from (select distinct review_id, first_id, second_id from complaints) as once join placed using (review_id)
    group by 1, 3, 4
    union all
    select place_no, case when pos in ('NOUN', 'PROPN') then 'noun' else 'word' end, lemma_id, 0, sum(reviews)::bigint
    from words join telling using (word_id) where not is_negator
    group by 1, 2, 3
    union all
    select place_no, 'phrase', first_id, second_id, count(*) from phrases join placed using (review_id) group by 1, 3, 4
$$;
