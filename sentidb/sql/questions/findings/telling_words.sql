-- One row is a word of the corpus that can be news, alone or in a phrase. Words of one spelling share a `lemma_id`,
-- since "leak" is the same news as a noun and as a verb.
create or replace function sentidb_store.telling_words(corpus integer)
returns table (word_id integer, lemma_id integer, only_in_phrases boolean)
language sql stable parallel safe rows 20000
as $$
    select word_id, min(word_id) over (partition by lemma collate "C"), list is not null
    from (
        select distinct word_id, lemma, list
        from sentidb_store.word_counts
        join sentidb_store.words as w using (word_id)
        left join sentidb_store.language_words as listed
            on (listed.language, word) = (w.language, lemma) and list in ('negators', 'open_ended')
        where corpus_id = corpus and list is distinct from 'open_ended'
            and (list = 'negators' or sentidb.is_content_word(pos) or pos in ('PROPN', 'X')) and length(lemma) > 1
            and sentences_positive + sentences_negative + sentences_other > 0
    ) as telling
$$;
