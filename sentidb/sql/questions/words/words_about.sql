-- The ids of the words that name a lemma or a topic. The word that a topic is named after counts in every word class,
-- and its members as nouns.
create or replace function sentidb_store.words_about(corpus integer, about text, word_class text, in_language text)
returns integer[] language sql stable parallel safe
return sentidb_store.words_named(corpus, array[about], word_class, in_language) || sentidb_store.words_named(
    corpus, array(select member from sentidb_store.topic_members(corpus) where topic = about), 'NOUN', in_language
);
