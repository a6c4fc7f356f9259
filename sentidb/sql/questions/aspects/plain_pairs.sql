-- One row is an adjective with a noun, counted where it is not negated, beside the counts to compare it with.
create or replace view sentidb_store.plain_pairs as
select
    corpus_id, language, p.noun_id, p.adjective_id,
    p.sentences_positive - p.negated_positive as positive, p.sentences_negative - p.negated_negative as negative,
    n.sentences_positive as noun_positive, n.sentences_negative as noun_negative,
    t.sentences_positive as all_positive, t.sentences_negative as all_negative,
    -- Too small to show what a noun is like apart from this adjective.
    t.sentences_positive + t.sentences_negative < 2000 as small_corpus
from sentidb_store.word_counts as n
join sentidb_store.words using (word_id)
join sentidb_store.class_counts as t using (corpus_id, language)
join sentidb_store.pair_counts as p using (corpus_id)
where p.noun_id = word_id;
