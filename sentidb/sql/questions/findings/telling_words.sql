-- One row is a word of the corpus that can be news, alone or in a phrase. Words of one spelling share a `lemma_id`,
-- since "leak" is the same news as a noun and as a verb, and `pos` is the commonest of their classes.
create or replace function sentidb_store.telling_words(corpus integer)
returns table (word_id integer, lemma_id integer, lemma text, pos text, is_negator boolean)
language sql stable parallel safe rows 20000 set jit = off set enable_nestloop = off set enable_mergejoin = off
set work_mem = '64MB'
as $$
    with listed as materialized (select * from sentidb_store.language_words),
    used as materialized (
        select * from (
            select
                word_id, language, lemma, pos, sentences_positive + sentences_negative + sentences_other as uses,
                (language, lemma) in (select language, word from listed where list = 'negators') as is_negator
            from sentidb_store.word_counts join sentidb_store.words using (word_id)
            where corpus_id = corpus and (language, rtrim(lemma, '.')) not in (
                select language, word from listed where list in ('open_ended', 'calendar_words')
            )
        ) as counted
        where uses > 0 and length(lemma) > 1 and (is_negator or sentidb.is_content_word(pos) or pos in ('PROPN', 'X'))
    ),
    -- The tagger often takes "drilling" for a verb. One that is rarer than the noun which its form spells joins that.
    as_nouns as materialized (
        select verb.word_id, min(noun.lemma) as lemma
        from used as verb
        join sentidb_store.terms using (word_id)
        join used as noun on (noun.language, noun.lemma) = (verb.language, form)
        where verb.pos = 'VERB' and noun.pos = 'NOUN' and noun.lemma <> verb.lemma and verb.uses <= noun.uses
        group by verb.word_id
    ),
    spelt as not materialized (
        select word_id, coalesce(as_nouns.lemma, used.lemma) as spelling, pos, is_negator, uses
        from used left join as_nouns using (word_id)
    )
    select word_id, first_value(word_id) over same, spelling, first_value(pos) over same, is_negator
    from spelt
    where (spelling in (select spelling from spelt group by 1 having sum(uses) >= 5)) is true
    window same as (partition by spelling collate "C" order by uses desc, word_id)
$$;
