-- One row is a word of the corpus that can be news, alone or in a phrase. Words of one spelling share a `lemma_id`,
-- since "leak" is the same news as a noun and as a verb, and `pos` is the commonest of their classes.
create or replace function sentidb_store.telling_words(corpus integer)
returns table (word_id integer, lemma_id integer, lemma text, pos text, is_negator boolean)
language sql stable parallel safe rows 20000
as $$
    select word_id, first_value(word_id) over spelt, lemma, first_value(pos) over spelt, is_negator
    from (
        select
            word_id, lemma, pos, sentences_positive + sentences_negative + sentences_other as uses,
            (language, lemma) in (select language, word from sentidb_store.language_words where list = 'negators') as is_negator
        from sentidb_store.word_counts join sentidb_store.words using (word_id)
        where corpus_id = corpus
            and (language, lemma) not in (select language, word from sentidb_store.language_words where list = 'open_ended')
    ) as used
    where uses > 0 and length(lemma) > 1 and (is_negator or sentidb.is_content_word(pos) or pos in ('PROPN', 'X'))
    window spelt as (partition by lemma collate "C" order by uses desc, word_id)
$$;
