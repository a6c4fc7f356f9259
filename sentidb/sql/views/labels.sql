-- One row is a label on a review, or on a sentence that has one of its own.
create or replace view sentidb.labels as
select c.name as corpus, r.review_id, null::integer as sentence_no, r.label, r.label_source as source
from sentidb_store.reviews as r
join sentidb_store.corpora as c using (corpus_id)
where r.label is not null
union all
select c.name, s.review_id, s.sentence_no, sentidb_store.label_of(s.sign), 'sentence'
from sentidb_store.sentences as s
join sentidb_store.corpora as c using (corpus_id)
where s.own_label;

comment on view sentidb.labels is 'One row per label, from the data or from `sentidb label`.';
comment on column sentidb.labels.corpus is 'Name of the corpus.';
comment on column sentidb.labels.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.labels.sentence_no is 'The sentence that is labelled, or null for the whole review.';
comment on column sentidb.labels.label is 'positive, negative or neutral.';
comment on column sentidb.labels.source is 'Where it came from: rating, label (a column of labels), sentence (a labelled sentence or part), or model.';
