-- One row is a run of two to four words that starts with a content word or a negator,
-- and ends with a noun, verb or adjective.
create or replace function sentidb.phrases(
    corpus text, slice jsonb default null, top integer default 50, min_words integer default 2,
    language text default null
)
returns table (phrase text, uses bigint, positive bigint, negative bigint, counted integer)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with drawn as materialized (
        -- No running counts exist for phrases, so there is always a sample.
        select sentidb_store.sampled(
            array(
                select review_id from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), slice) as r
                where r.language = coalesce($5, r.language)
            ),
            coalesce((slice ->> 'sample')::integer, 2000)
        ) as review_ids
    ),
    places as materialized (
        select
            sign, unnest(word_ids) as w1, unnest(word_ids[2:]) as w2, unnest(word_ids[3:]) as w3, unnest(word_ids[4:]) as w4,
            unnest(term_ids) as t1, unnest(term_ids[2:]) as t2, unnest(term_ids[3:]) as t3, unnest(term_ids[4:]) as t4
        from sentidb_store.sentences
        where review_id = any((select review_ids from drawn)::bigint[])
    ),
    kinds as materialized (
        select
            word_id, lemma in ('not', 'no', 'nicht', 'kein') as negator, sentidb.is_content_word(pos) as content,
            pos in ('PUNCT', 'SYM') as mark,
            pos = 'ADV' or lemma in ('be', 'do', 'get', 'go', 'have', 'haben', 'sein') as open_ended
        from sentidb_store.words
        where word_id = any(array(select distinct w1 from places))
    ),
    runs as materialized (
        select sign, (array[w1, w2, w3, w4])[:length] as words, (array[t1, t2, t3, t4])[:length] as terms
        from places, unnest(array[2, 3, 4]) as length
        where length >= min_words
            and (w1 in (select word_id from kinds where content or negator)) is true
            and case length when 2 then w2 when 3 then w3 else w4 end in (
                select word_id from kinds where content and not open_ended
            ) is true
            and w2 not in (select word_id from kinds where mark)
            and (length < 4 or w3 not in (select word_id from kinds where mark))
    ),
    frequent as (
        select words from runs group by words having count(*) > 1 order by count(*) desc, words limit top
    ),
    counted as (
        select
            mode() within group (order by terms) as terms, count(*) as uses,
            count(*) filter (where sign = 1) as positive, count(*) filter (where sign = -1) as negative
        from runs
        where (words in (select words from frequent)) is true
        group by words
    )
    select
        (
            select replace(string_agg(
                case when w.language = 'de' and pos in ('NOUN', 'PROPN') then form else lower(form) end, ' ' order by place
            ), 'n''t', 'not')
            from unnest(terms) with ordinality as token (term_id, place)
            join sentidb_store.terms as t using (term_id)
            join sentidb_store.words as w using (word_id)
        ),
        uses, positive, negative, (select cardinality(review_ids) from drawn)
    from counted
    order by uses desc, 1
$$;

comment on function sentidb.phrases is 'The most frequent phrases in their commonest spelling, with their uses in positive and negative text. counted is the number of reviews read: the slice''s sample, or at most 2,000.';
