-- One row is a sentence. What needs a lexicon is null while there is none.
create or replace view sentidb.sentence_features as
select
    c.name as corpus, r.review_id, f.sentence as sentence_no, f.words,
    f.polarity * u.known as polarity, f.purity * u.known as purity, f.delta_tfidf * u.known as delta_tfidf,
    case when u.known = 1 then f.subjective end as subjective, case when u.known = 1 then f.pure end as pure,
    f.irrealis
from sentidb_store.reviews as r
join sentidb_store.corpora as c using (corpus_id)
left join (select corpus_id, 1 as known from sentidb_store.lexicon_in_use) as u using (corpus_id)
cross join lateral (
    select measures.*
    from sentidb_store.feature_inputs as inputs, sentidb_store.sentence_measures(inputs) as measures
    where inputs.review_id = r.review_id
    -- The offset keeps this a step for each review, so that a query pays only for the reviews that it reads.
    offset 0
) as f;

comment on view sentidb.sentence_features is 'One row per sentence: what review_features is built from, under the lexicon in use.';
comment on column sentidb.sentence_features.corpus is 'Name of the corpus.';
comment on column sentidb.sentence_features.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.sentence_features.sentence_no is 'Place of the sentence in its review, from 1. A title comes first.';
comment on column sentidb.sentence_features.words is 'Its content words: adjectives, adverbs, common nouns and verbs.';
comment on column sentidb.sentence_features.polarity is 'Their mean polarity.';
comment on column sentidb.sentence_features.purity is 'Sum of their polarities over the sum of their sizes: -1 to 1.';
comment on column sentidb.sentence_features.delta_tfidf is 'Sum of their delta tf-idf.';
comment on column sentidb.sentence_features.subjective is 'Whether it has a word with a polarity, or a smiley.';
comment on column sentidb.sentence_features.pure is 'Whether its purity is at least 0.8 in size.';
comment on column sentidb.sentence_features.irrealis is 'Whether it has would, could or should, or a form of würde, könnte, sollte, hätte or wäre.';
