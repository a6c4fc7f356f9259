-- One row is a run of two to four words that starts with a content word or a negator,
-- and ends with a noun, verb or adjective.
create or replace function sentidb.phrases(
    corpus text, slice jsonb default null, top integer default 50, min_words integer default 2,
    language text default null
)
returns table (phrase text, uses bigint, positive bigint, negative bigint, counted integer)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '256MB'
as $$
    with drawn as materialized (
        select sentidb_store.sampled(
            array(
                select review_id from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), slice) as r
                where r.language = coalesce($5, r.language)
            ),
            (slice ->> 'sample')::integer
        ) as review_ids
    ),
    spellings as materialized (
        select s.* from drawn, sentidb_store.leading_phrases(sentidb_store.corpus_id_of(corpus), review_ids, min_words, top) as s
    ),
    frequent as materialized (
        select words, sum(uses)::bigint as uses, sum(positive)::bigint as positive, sum(negative)::bigint as negative
        from spellings
        group by words
        having sum(uses) > 1
        order by 2 desc
        fetch first coalesce(top, 2147483647) rows with ties
    )
    select
        (
            select string_agg(case
                when capitalises_nouns and pos in ('NOUN', 'PROPN') then form
                -- A contracted negator is no word by itself.
                when form ~ '[''’]' and is_negator then lemma
                else lower(form)
            end, ' ' order by place)
            from unnest(terms) with ordinality as token (term_id, place)
            join sentidb_store.terms using (term_id)
            join sentidb_store.words using (word_id)
            join sentidb_store.phrase_words using (word_id)
            join sentidb_store.languages using (language)
        ),
        uses, positive, negative, (select cardinality(review_ids) from drawn)
    from frequent
    join (
        select distinct on (words) words, terms from spellings
        where (words in (select words from frequent)) is true
        order by words, uses desc, terms
    ) as commonest using (words)
    order by uses desc, 1
    limit top
$$;

comment on function sentidb.phrases is 'The most frequent phrases in their commonest spelling, with their uses in positive and negative text. counted is the number of reviews read.';
