-- One row is a word in one item's text of one month and label. It is a view of its own, since no one query is
-- quick both whole and for a lemma: this goes from a word to its sentences, the other through all words of some reviews.
create or replace view sentidb.monthly_lemma_counts as
select
    c.name as corpus, r.language, r.item, date_trunc('month', r.posted_at at time zone 'UTC')::date as month,
    sentidb_store.label_of(s.sign) as label, w.lemma, w.pos,
    count(*) as tokens, count(*) filter (where token.position = any(s.negated_at)) as negated,
    count(*) filter (where token.position = array_position(s.word_ids, token.word_id)) as sentences,
    count(distinct review_id) as documents
-- Joining the public views would exceed join_collapse_limit, and a filter on the item would then not reach the sentences.
from sentidb_store.corpora as c
join sentidb_store.reviews as r using (corpus_id)
join sentidb_store.sentences as s using (review_id)
cross join unnest(s.word_ids) with ordinality as token (word_id, position)
-- The second condition is always true. It lets `where lemma = ...` use the index on the arrays.
join sentidb_store.words as w on w.word_id = token.word_id and s.word_ids @> array[w.word_id]
group by 1, 2, 3, 4, 5, 6, 7;

comment on view sentidb.monthly_lemma_counts is 'The rows of monthly_word_counts, found by an index where a lemma is named, and slow where none is.';
comment on column sentidb.monthly_lemma_counts.corpus is 'Name of the corpus.';
comment on column sentidb.monthly_lemma_counts.language is 'Language code, such as en or de.';
comment on column sentidb.monthly_lemma_counts.item is 'What was reviewed.';
comment on column sentidb.monthly_lemma_counts.month is 'First day of the month, in UTC. Null for reviews without a date.';
comment on column sentidb.monthly_lemma_counts.label is 'The label of the sentences counted.';
comment on column sentidb.monthly_lemma_counts.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.monthly_lemma_counts.pos is 'Universal POS tag.';
comment on column sentidb.monthly_lemma_counts.tokens is 'Uses of the word.';
comment on column sentidb.monthly_lemma_counts.negated is 'How many of them are negated.';
comment on column sentidb.monthly_lemma_counts.sentences is 'Sentences that contain it.';
comment on column sentidb.monthly_lemma_counts.documents is 'Documents that contain it. A document is a review''s sentences that share one label.';
