-- One row is a sentence that uses a lemma, or a noun of a topic.
create or replace function sentidb.quotes(
    corpus text, about text, slice jsonb default null, opinion text default null, adjective text default null,
    top integer default 20, pos text default null, language text default null
)
returns table (
    text text, says text, label text, stars float8, item text, day date, review_id bigint, sentence_no integer,
    forms text[]
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (
        select
            id,
            case
                when members <> '{}' then sentidb_store.words_named(id, members || lower(about), 'NOUN', language)
                else sentidb_store.words_named(id, array[lower(about)], pos, language)
            end as words,
            sentidb_store.words_named(id, array[lower(adjective)], 'ADJ', language) as adjectives
        from sentidb_store.corpus_id_of(corpus) as id,
            lateral (select array(select noun from sentidb_store.topic_nouns where corpus_id = id and topic = lower(about)) as members) as t
    ),
    found as materialized (
        select s.*
        from asked,
            sentidb_store.sentences_with(
                words,
                case when adjective is null then words else adjectives end,
                -- The newest sentences of a frequent word lie in the newest reviews.
                array(
                    select review_id from sentidb_store.reviews_of(id, slice)
                    order by posted_at desc nulls last, review_id desc
                    limit case when adjective is null then sentidb_store.sample_for(slice, words) end
                )
            ) as s
    ),
    pairs as materialized (
        select
            review_id, sentence_no, word_ids[noun] as noun_id, word_ids[place] as adjective_id, term_ids[place] as term_id,
            case when place = any(negated_at) then -1 else 1 end as turn
        from asked, found, unnest(noun_at, adjective_at) as pair (noun, place)
        where word_ids[noun] = any(words) and (adjective is null or word_ids[place] = any(adjectives))
    ),
    judged as materialized (
        select noun_id, adjective_id, o.opinion
        from (
            select array_agg(noun_id) as noun_ids, array_agg(adjective_id) as adjective_ids
            from (select distinct noun_id, adjective_id from pairs) as different
        ) as given,
            sentidb_store.opinions((select id from asked), noun_ids, adjective_ids) as o
    ),
    said as (
        select
            review_id, sentence_no, array_agg(term_id) as adjective_terms,
            case min(turn * judged.opinion) + max(turn * judged.opinion)
                when 2 then 'praise' when -2 then 'criticism' when 0 then 'mixed'
            end as says
        from pairs
        left join judged using (noun_id, adjective_id)
        where judged.opinion is not null or adjective is not null
        group by review_id, sentence_no
    ),
    newest as (
        select review_id, sentence_no, word_ids, term_ids, adjective_terms, says, stars, item, posted_at
        from found
        left join said using (review_id, sentence_no)
        join sentidb_store.reviews using (review_id)
        where (adjective is null or adjective_terms is not null)
            and (opinion is null or says = opinion or says = 'mixed' and opinion in ('praise', 'criticism'))
        order by posted_at desc nulls last, review_id desc, sentence_no
        limit top
    )
    select
        s.text, says, s.label, stars, item, (posted_at at time zone 'UTC')::date, review_id, sentence_no,
        array(
            select distinct form
            from asked, unnest(word_ids, term_ids) as token (word_id, term_id)
            join sentidb_store.terms as t using (term_id)
            where token.word_id = any(words) or term_id = any(adjective_terms)
        )
    from newest
    join sentidb.sentences as s using (review_id, sentence_no)
    order by posted_at desc nulls last, review_id desc, sentence_no
$$;

comment on function sentidb.quotes is 'The newest sentences about a lemma or topic. For a noun, opinion => ''praise'' or ''criticism'' and adjective => ... keep those that say so. forms are the words to highlight.';
