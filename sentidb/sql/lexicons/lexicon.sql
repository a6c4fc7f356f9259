-- One row is an entry of the lexicon version that a corpus uses.
create or replace view sentidb.lexicon as
select
    corpus, language, version, lemma, pos, polarity, base_polarity, origin, seed,
    tf_positive, tf_negative, df, delta_tfidf, log_odds_z
from sentidb_store.listed_entries
where in_use;

comment on view sentidb.lexicon is 'One row per entry of the lexicon version in use, the base lexicon''s unchanged entries included.';
comment on column sentidb.lexicon.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon.language is 'Language code, such as en or de.';
comment on column sentidb.lexicon.version is 'Number of the version, counted for each corpus.';
comment on column sentidb.lexicon.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.lexicon.pos is 'Universal POS tag.';
comment on column sentidb.lexicon.polarity is 'From -1 to 1.';
comment on column sentidb.lexicon.base_polarity is 'Its polarity in the base lexicon. Null for a word that the base lacks.';
comment on column sentidb.lexicon.origin is 'Where the polarity comes from: base, shifted, learned or override.';
comment on column sentidb.lexicon.seed is '1 for a positive seed word, -1 for a negative one, else 0.';
comment on column sentidb.lexicon.tf_positive is 'Its tokens in positive text when the version was made. Null for a word too rare to judge.';
comment on column sentidb.lexicon.tf_negative is 'Its tokens in negative text when the version was made.';
comment on column sentidb.lexicon.df is 'Documents that contained it.';
comment on column sentidb.lexicon.delta_tfidf is 'Its delta tf-idf then. Above 0 is positive.';
comment on column sentidb.lexicon.log_odds_z is 'The z-score of its log odds ratio then. Above 0 is positive.';
