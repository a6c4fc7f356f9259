-- Changes whenever `judgement` may judge a stored opinion of the corpus differently.
create or replace function sentidb_store.judgement_digest(corpus integer)
returns text language sql stable parallel safe
return encode(sha256(convert_to(jsonb_build_array(
    (select digest from sentidb_store.definitions),
    (select version_id from sentidb_store.lexicon_in_use where corpus_id = corpus),
    array(select (word_id, polarity) from sentidb_store.lexicon_overrides where corpus_id = corpus order by 1),
    array(select (language, lemma, state) from sentidb_store.sought_entries where corpus_id = corpus order by 1),
    array(select members from sentidb_store.topic_members(corpus) as members order by 1)
)::text, 'UTF8')), 'hex');
