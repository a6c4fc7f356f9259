-- One row is a review. Multiplying by `known` makes a feature null, rather than 0, while there is no lexicon.
create or replace view sentidb.review_features as
select
    c.name as corpus, r.review_id, r.label,
    f.average_polarity * u.known as average_polarity,
    f.purity * u.known as purity,
    f.subjectivity * u.known as subjectivity,
    f.total_delta_tfidf * u.known as total_delta_tfidf,
    f.weighted_polarity * u.known as weighted_polarity,
    f.seed_frequency * u.known as seed_frequency,
    f.seed_polarity * u.known as seed_polarity,
    f.seed_polarity_stdev * u.known as seed_polarity_stdev,
    f.exclamation_marks,
    f.question_marks,
    f.positive_smileys,
    f.negative_smileys,
    f.first_polarity * u.known as first_polarity,
    f.last_polarity * u.known as last_polarity,
    f.first_purity * u.known as first_purity,
    f.last_purity * u.known as last_purity,
    f.first_delta_tfidf * u.known as first_delta_tfidf,
    f.first_weighted_polarity * u.known as first_weighted_polarity,
    f.last_delta_tfidf * u.known as last_delta_tfidf,
    f.last_weighted_polarity * u.known as last_weighted_polarity,
    f.sentences,
    f.subjective_polarity * u.known as subjective_polarity,
    f.pure_polarity * u.known as pure_polarity,
    f.non_irrealis_polarity * u.known as non_irrealis_polarity
from sentidb_store.reviews as r
join sentidb_store.corpora as c using (corpus_id)
left join (select corpus_id, 1 as known from sentidb_store.lexicon_in_use) as u using (corpus_id)
left join lateral (
    select measures.*
    from sentidb_store.feature_inputs as inputs, sentidb_store.review_measures(inputs) as measures
    where inputs.review_id = r.review_id
    -- The limit keeps this a step for each review, so that a query pays only for the reviews that it reads.
    limit 1
) as f on true;

comment on view sentidb.review_features is 'One row per review: the 24 features of Gezici et al. under the lexicon in use. Those that need a lexicon are null until `sentidb lexicon recompute`.';
comment on column sentidb.review_features.corpus is 'Name of the corpus.';
comment on column sentidb.review_features.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.review_features.label is 'positive, negative, neutral, or null if unrated.';
comment on column sentidb.review_features.average_polarity is 'F1. Mean polarity of its content words.';
comment on column sentidb.review_features.purity is 'F2. Sum of polarities over the sum of their sizes: -1 to 1.';
comment on column sentidb.review_features.subjectivity is 'F3. 1 if any sentence is subjective, else 0.';
comment on column sentidb.review_features.total_delta_tfidf is 'F4. Sum of the delta tf-idf of its distinct words.';
comment on column sentidb.review_features.weighted_polarity is 'F5. Mean of polarity times delta tf-idf.';
comment on column sentidb.review_features.seed_frequency is 'F6. Distinct seed words over content words.';
comment on column sentidb.review_features.seed_polarity is 'F7. Mean polarity of its distinct seed words.';
comment on column sentidb.review_features.seed_polarity_stdev is 'F8. Standard deviation of those polarities.';
comment on column sentidb.review_features.exclamation_marks is 'F9. How many it has.';
comment on column sentidb.review_features.question_marks is 'F10. How many it has.';
comment on column sentidb.review_features.positive_smileys is 'F11. How many it has, emoji included.';
comment on column sentidb.review_features.negative_smileys is 'F12. How many it has, emoji included.';
comment on column sentidb.review_features.first_polarity is 'F13. Mean polarity in the first sentence, which is the title if there is one.';
comment on column sentidb.review_features.last_polarity is 'F14. Mean polarity in the last sentence.';
comment on column sentidb.review_features.first_purity is 'F15. Purity of the first sentence.';
comment on column sentidb.review_features.last_purity is 'F16. Purity of the last sentence.';
comment on column sentidb.review_features.first_delta_tfidf is 'F17. Sum of delta tf-idf in the first sentence.';
comment on column sentidb.review_features.first_weighted_polarity is 'F18. Sum of polarity times delta tf-idf in the first sentence.';
comment on column sentidb.review_features.last_delta_tfidf is 'F19. Sum of delta tf-idf in the last sentence.';
comment on column sentidb.review_features.last_weighted_polarity is 'F20. Sum of polarity times delta tf-idf in the last sentence.';
comment on column sentidb.review_features.sentences is 'F21. How many it has.';
comment on column sentidb.review_features.subjective_polarity is 'F22. Mean polarity of the words in subjective sentences.';
comment on column sentidb.review_features.pure_polarity is 'F23. Mean polarity of the words in pure sentences.';
comment on column sentidb.review_features.non_irrealis_polarity is 'F24. Mean polarity of the words in sentences that are not irrealis.';
