-- One row is a word of the corpus that can be news, alone or in a phrase. Words of one spelling share a `lemma_id`,
-- since "leak" is the same news as a noun and as a verb, and `pos` is the commonest of their classes.
-- With `wanted`, only those words and the others of their spellings.
create or replace function sentidb_store.telling_words(corpus integer, wanted integer[])
returns table (word_id integer, lemma_id integer, lemma text, pos text, is_negator boolean)
-- So few rows make the planner hash these, and not the tokens, whose number it cannot see.
language plpgsql stable parallel safe rows 10
set plan_cache_mode = force_custom_plan set jit = off set work_mem = '64MB'
-- The statistics may not know the corpus yet, so nothing is left to the planner that rests on its size.
set enable_nestloop = off set enable_mergejoin = off set enable_seqscan = on set enable_sort = on
as $$
#variable_conflict use_column
begin
    return query
    with listed as materialized (select * from sentidb_store.language_words),
    allowed as not materialized (
        select * from sentidb_store.words
        where length(lemma) > 1 and (language, rtrim(lemma, '.')) not in (
            select language, word from listed where list in ('open_ended', 'calendar_words')
        )
    ),
    counts as not materialized (
        select word_id, sentences_positive + sentences_negative + sentences_other as uses
        from sentidb_store.word_counts where corpus_id = corpus and sentences_positive + sentences_negative + sentences_other > 0
    ),
    verbs as materialized (
        select word_id, language, lemma, array_agg(distinct lower(form)) as forms
        from allowed join sentidb_store.terms using (word_id) where pos = 'VERB' group by 1, 2, 3
    ),
    -- The tagger often takes "drilling" for a verb. One that is rarer than the noun which its form spells, or that
    -- has no other form, joins the noun.
    as_nouns as materialized (
        select verb.word_id, min(noun.lemma) as lemma
        from verbs as verb, unnest(forms) as form,
            -- With `offset 0` each is looked up, and the words are scanned once.
            lateral (
                select lemma, (select uses from counts where word_id = allowed.word_id) as uses
                from allowed where lemma = form and language = verb.language and pos = 'NOUN' offset 0
            ) as noun
        where form <> verb.lemma and noun.uses > 0
            and (cardinality(forms) = 1 or (select uses from counts where word_id = verb.word_id) <= noun.uses)
        group by verb.word_id
    ),
    spellings as materialized (
        select coalesce(as_nouns.lemma, words.lemma) as spelling
        from sentidb_store.words left join as_nouns using (word_id) where word_id = any(wanted)
    ),
    spelt as materialized (
        select word_id, spelling, pos, is_negator, uses, as_nouns.lemma is not null as is_mistagged
        from allowed left join as_nouns using (word_id), lateral (
            select
                (select uses from counts where word_id = allowed.word_id) as uses,
                coalesce(as_nouns.lemma, allowed.lemma) as spelling,
                (language, allowed.lemma) in (select language, word from listed where list = 'negators') as is_negator
        ) as its
        where (sentidb.is_content_word(pos) or pos in ('PROPN', 'X') or is_negator) and (wanted is null or word_id = any(array(
            select word_id from (select distinct spelling from spellings) as each_spelling,
                lateral (select word_id from sentidb_store.words where lemma = spelling offset 0) as alike
            union all
            select word_id from as_nouns
        )) and spelling in (select spelling from spellings))
    )
    select word_id, first_value(word_id) over same, spelling, first_value(pos) over same, is_negator
    from spelt
    where uses > 0 and (spelling in (select spelling from spelt group by 1 having sum(uses) >= 5)) is true
    window same as (partition by spelling collate "C" order by is_mistagged, uses desc, word_id);
end
$$;
