-- One row is a run of two to four words that starts with a content word or a negator,
-- and ends with a noun, verb or adjective.
create or replace function sentidb.phrases(
    corpus text, slice jsonb default null, top integer default 50, min_words integer default 2,
    language text default null
)
returns table (phrase text, uses bigint, positive bigint, negative bigint, counted integer)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '256MB'
set enable_sort = off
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
    kinds as materialized (
        select
            word_id, pos in ('PUNCT', 'SYM') as is_mark, is_negator, is_negator or sentidb.is_content_word(pos) as starts,
            pos in ('ADJ', 'NOUN', 'VERB') and (w.language, lemma) not in (
                select l.language, word from sentidb_store.language_words as l where list = 'open_ended'
            ) as ends
        from sentidb_store.count_words((select review_ids from drawn))
        join sentidb_store.words as w using (word_id), lateral (
            select (w.language, lemma) in (
                select l.language, word from sentidb_store.language_words as l where list = 'negators'
            ) as is_negator
        ) as listed
    ),
    -- No phrase is commoner than its first words. So the shortest are counted first, and only the frequent go on.
    shortest as materialized (
        select w1, w2, coalesce(w4, w3, w2) in (select word_id from kinds where ends) as is_phrase, count(*) as uses
        from (
            select
                unnest(word_ids) as w1, unnest(word_ids[2:]) as w2,
                unnest(case when min_words > 2 then word_ids[3:] end) as w3,
                unnest(case when min_words > 3 then word_ids[4:] end) as w4
            from sentidb_store.sentences
            where review_id = any((select review_ids from drawn)::bigint[])
        ) as places
        where (w1 in (select word_id from kinds where starts)) is true
            and case min_words when 2 then w2 when 3 then w3 else w4 end not in (select word_id from kinds where is_mark)
            and (min_words < 3 or w2 not in (select word_id from kinds where is_mark))
            and (min_words < 4 or w3 not in (select word_id from kinds where is_mark))
        group by w1, w2, w3, w4
        having count(*) > 1
    ),
    openings as materialized (
        select (w1::bigint << 32) + w2 as opening from shortest
        where uses >= coalesce((
            select uses from shortest where is_phrase and top is not null order by uses desc offset greatest(top - 1, 0) limit 1
        ), 0)
    ),
    spellings as materialized (
        select
            word_ids[place:last] as words, term_ids[place:last] as terms, count(*) as uses,
            count(*) filter (where sign = 1) as positive, count(*) filter (where sign = -1) as negative
        from (
            select sign, word_ids, term_ids, place, generate_series(place + greatest(min_words, 2) - 1, place + 3) as last
            from (
                select
                    sign, word_ids, term_ids, generate_series(1, cardinality(word_ids)) as place,
                    (unnest(word_ids)::bigint << 32) + unnest(word_ids[2:]) as opening
                from sentidb_store.sentences
                where review_id = any((select review_ids from drawn)::bigint[])
            ) as places
            where (opening in (select opening from openings)) is true
        ) as runs
        where (word_ids[last] in (select word_id from kinds where ends)) is true
            and word_ids[last - 1] not in (select word_id from kinds where is_mark)
        group by 1, 2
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
                when form ~ '[''’]' and word_id in (select word_id from kinds where is_negator) then lemma
                else lower(form)
            end, ' ' order by place)
            from unnest(terms) with ordinality as token (term_id, place)
            join sentidb_store.terms using (term_id)
            join sentidb_store.words using (word_id)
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
