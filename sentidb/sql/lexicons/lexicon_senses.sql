-- One row is what the version in use has learned of an adjective, with one noun or as said of any.
create or replace view sentidb.lexicon_senses as
select
    c.name as corpus, adjective.language, v.version, adjective.lemma as adjective, noun.lemma as noun,
    p.polarity, p.sentences_positive, p.sentences_negative
from sentidb_store.lexicon_in_use as u
join sentidb_store.lexicon_versions as v using (corpus_id, version_id)
join sentidb_store.corpora as c using (corpus_id)
join sentidb_store.version_pairs as p using (version_id)
join sentidb_store.words as adjective on adjective.word_id = p.adjective_id
left join sentidb_store.words as noun on noun.word_id = p.noun_id;

comment on view sentidb.lexicon_senses is 'One row per polarity that the lexicon version in use gives an adjective where the text alone leaves it open.';
comment on column sentidb.lexicon_senses.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon_senses.language is 'Language code, such as en or de.';
comment on column sentidb.lexicon_senses.version is 'Number of the version in use.';
comment on column sentidb.lexicon_senses.adjective is 'The adjective''s lemma.';
comment on column sentidb.lexicon_senses.noun is 'The noun''s lemma. Null where it holds of any noun that the adjective is said of.';
comment on column sentidb.lexicon_senses.polarity is 'From -1 to 1.';
comment on column sentidb.lexicon_senses.sentences_positive is 'Its uses without a negation in the positive reviews that the version learned from.';
comment on column sentidb.lexicon_senses.sentences_negative is 'Those in the negative ones.';
