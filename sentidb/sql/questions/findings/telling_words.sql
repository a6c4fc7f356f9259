-- One row is a word of the corpus that can be news, alone or in a phrase. Words of one spelling share a `lemma_id`,
-- since "leak" is the same news as a noun and as a verb, and `pos` is the commonest of their classes.
create or replace function sentidb_store.telling_words(corpus integer)
returns table (word_id integer, lemma_id integer, lemma text, pos text, is_negator boolean)
language sql stable parallel safe rows 20000
as $$
    with used as (
        select
            word_id, lemma, pos, sentences_positive + sentences_negative + sentences_other as uses,
            (language, lemma) in (select language, word from sentidb_store.language_words where list = 'negators') as is_negator
        from sentidb_store.word_counts join sentidb_store.words using (word_id)
        where corpus_id = corpus
            and (language, rtrim(lemma, '.')) not in (
                select language, word from sentidb_store.language_words where list in ('open_ended', 'calendar_words')
            )
    ),
    spelt as (
        select
            word_id, first_value(word_id) over same as lemma_id, lemma, first_value(pos) over same as pos, is_negator,
            sum(uses) over same as uses
        from used
        where uses > 0 and length(lemma) > 1 and (is_negator or sentidb.is_content_word(pos) or pos in ('PROPN', 'X'))
        window same as (
            partition by lemma collate "C" order by uses desc, word_id rows between unbounded preceding and unbounded following
        )
    )
    select word_id, lemma_id, lemma, pos, is_negator from spelt where uses >= 5
$$;
