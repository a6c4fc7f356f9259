-- One row is a review.
create or replace view sentidb.reviews as
select
    c.name as corpus, r.review_id, r.external_id, r.item, r.author, r.title, r.text,
    r.rating, r.stars, r.label, r.language, r.posted_at, r.metadata, r.label_source
from sentidb_store.reviews as r
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.reviews is 'One row per review, as it came.';
comment on column sentidb.reviews.corpus is 'Name of the corpus.';
comment on column sentidb.reviews.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.reviews.external_id is 'The id that the file gave it.';
comment on column sentidb.reviews.item is 'What was reviewed: a product, hotel or app.';
comment on column sentidb.reviews.author is 'Who wrote it.';
comment on column sentidb.reviews.title is 'Its title, if any.';
comment on column sentidb.reviews.text is 'Its body. Empty where there is only a title.';
comment on column sentidb.reviews.rating is 'The rating on the file''s own scale.';
comment on column sentidb.reviews.stars is 'The rating mapped linearly to 1-5.';
comment on column sentidb.reviews.label is 'positive (3.5 stars or more), negative (below 2.5), neutral, or null. An unrated review may have a model''s label.';
comment on column sentidb.reviews.language is 'Language code. Only en and de are analysed.';
comment on column sentidb.reviews.posted_at is 'When it was written. A time without a zone is taken as UTC.';
comment on column sentidb.reviews.metadata is 'All other columns of its row.';
comment on column sentidb.reviews.label_source is 'Where its label came from: rating, label (a column of labels) or model.';
