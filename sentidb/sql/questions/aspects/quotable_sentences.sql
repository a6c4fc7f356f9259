-- One row is a sentence of these reviews that `quotes` may show, with the words and phrases in it to highlight.
create or replace function sentidb_store.quotable_sentences(
    corpus integer, review_ids bigint[], about text, opinion text, adjective text, expression text,
    word_class text, in_language text
)
returns table (
    review_id bigint, sentence_no integer, says text, expressions text[], word_ids integer[], phrases text[]
)
language sql stable
as $$
    with members as (select member from sentidb_store.topic_members(corpus) where topic = about),
    asked as materialized (
        select
            sentidb_store.words_about(corpus, about, word_class, in_language) as words,
            sentidb_store.words_named(corpus, array[adjective], 'ADJ', in_language) as adjectives
    ),
    said as (
        select
            o.review_id, o.sentence_no,
            case when min(polarity) > 0 then 'praise' when max(polarity) < 0 then 'criticism' else 'mixed' end as says,
            array_agg(distinct n.name) as expressions,
            array_agg(w.word_id) || array_agg(r.noun_ids[opinion_no]) as word_ids,
            array_agg(n.name) filter (where w.word_id = 0) as phrases
        from asked, sentidb_store.judged_opinions(corpus, review_ids, about) as o
        join sentidb_store.review_opinions as r using (review_id)
        join sentidb_store.wordings as w on w.wording_id = r.wording_ids[opinion_no]
        -- With `offset 0` each is looked up, and the names are never scanned.
        cross join lateral (select name from sentidb_store.opinion_names where name_id = o.expression_id offset 0) as n
        where r.language = coalesce(in_language, r.language) and n.name = coalesce(expression, n.name)
            and (adjective is null or w.word_id = any(adjectives))
            and (word_class is null or word_class = 'NOUN' or w.word_id = any(words))
        group by 1, 2
    ),
    with_word as (
        select s.review_id, s.sentence_no
        from asked,
            sentidb_store.sentences_with(words, case when adjective is null then words else adjectives end, review_ids) as s
        where opinion is null and expression is null and (adjective is null or exists (
            select from unnest(noun_at, adjective_at) as pair (noun, place)
            where s.word_ids[noun] = any(words) and s.word_ids[place] = any(adjectives)
        ))
    ),
    -- Names such as "front desk" are no lemma, so they are sought in the text of the reviews that mention them.
    phrases as materialized (
        select name_id, name from sentidb_store.opinion_names
        where name = any(array(select member from members) || about)
            and not exists (select from asked, sentidb_store.words where word_id = any(words) and lemma = name)
    ),
    with_phrase as (
        select s.review_id, s.sentence_no
        from sentidb_store.opinions_of(corpus, review_ids, in_language) as r
        join phrases on name_id = any(r.mentions)
        join sentidb.sentences as s using (review_id)
        where opinion is null and expression is null and adjective is null and exists (select from phrases)
            and strpos(lower(s.text), name) > 0
        group by 1, 2
    )
    select
        review_id, sentence_no, says, coalesce(expressions, '{}'), words || adjectives || said.word_ids,
        said.phrases || array(select name from phrases)
    from asked, said
    full join with_word using (review_id, sentence_no)
    full join with_phrase using (review_id, sentence_no)
    where opinion is null or says = opinion or says = 'mixed' and opinion in ('praise', 'criticism')
$$;
