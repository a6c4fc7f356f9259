-- One row is a review under a model.
create or replace view sentidb.predictions as
select
    c.name as corpus, p.review_id, m.name as model, sentidb_store.label_of(p.sign) as label, p.score,
    p.probability, p.stars::integer as stars, m.method, m.task
from sentidb_store.predictions as p
join sentidb_store.models as m using (model_id)
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.predictions is 'One row per review and current model. A model has seen the labels of most rated reviews, so do not measure its accuracy here.';
comment on column sentidb.predictions.corpus is 'Name of the corpus.';
comment on column sentidb.predictions.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.predictions.model is 'Name of the model, as in the view models.';
comment on column sentidb.predictions.label is 'positive, negative or neutral. Null where the model found no evidence.';
comment on column sentidb.predictions.score is 'From -1, most negative, to 1, most positive.';
comment on column sentidb.predictions.probability is 'That the label is right. Only ngram and encoder give one.';
comment on column sentidb.predictions.stars is 'From 1 to 5, where the task is stars.';
comment on column sentidb.predictions.method is 'The model''s method.';
comment on column sentidb.predictions.task is 'The model''s task: binary, three or stars.';
