-- One row is a noun with an adjective whose sign depends on the noun, in the version in use.
create or replace view sentidb.lexicon_pairs as
select
    c.name as corpus, noun.language, v.version, adjective.lemma as adjective, noun.lemma as noun,
    p.polarity, p.sentences_positive, p.sentences_negative
from sentidb_store.lexicon_in_use as u
join sentidb_store.lexicon_versions as v using (corpus_id, version_id)
join sentidb_store.corpora as c using (corpus_id)
join sentidb_store.version_pairs as p using (version_id)
join sentidb_store.words as adjective on adjective.word_id = p.adjective_id
join sentidb_store.words as noun on noun.word_id = p.noun_id;

comment on view sentidb.lexicon_pairs is 'One row per noun of an adjective whose sign depends on its noun, in the lexicon version in use.';
comment on column sentidb.lexicon_pairs.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon_pairs.language is 'Language code, such as en or de.';
comment on column sentidb.lexicon_pairs.version is 'Number of the version in use.';
comment on column sentidb.lexicon_pairs.adjective is 'The adjective''s lemma.';
comment on column sentidb.lexicon_pairs.noun is 'The noun''s lemma.';
comment on column sentidb.lexicon_pairs.polarity is 'The adjective''s polarity with this noun, from -1 to 1.';
comment on column sentidb.lexicon_pairs.sentences_positive is 'Positive sentences that paired them without a negation, when the version was made.';
comment on column sentidb.lexicon_pairs.sentences_negative is 'Negative sentences that did.';
