-- The ids under which a corpus has these lemmas.
create or replace function sentidb_store.words_named(corpus integer, lemmas text[], word_class text, in_language text)
returns integer[] language sql stable parallel safe
return array(
    select word_id from sentidb_store.words
    join sentidb_store.word_counts using (word_id)
    where corpus_id = corpus and lemma = any(lemmas)
        and pos = coalesce(word_class, pos) and language = coalesce(in_language, language)
);
