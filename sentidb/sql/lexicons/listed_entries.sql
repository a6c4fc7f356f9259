-- One row is an entry of a lexicon version, as users see it.
create or replace view sentidb_store.listed_entries as
select
    corpus_name as corpus, language, version, lemma, pos, polarity, base_polarity, origin, seed,
    tf_positive, tf_negative, df, delta_tfidf, log_odds_z, in_use
from sentidb_store.version_entries as e
where polarity is not null and (
    inflection_of is null or origin <> 'base'
    -- A base's inflection is no lemma, unless the lemmatizer has made it one.
    or (select true from sentidb_store.word_counts where corpus_id = e.corpus_id and word_id = e.word_id)
);
