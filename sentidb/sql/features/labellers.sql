-- One row is a corpus whose unrated reviews get a model's label.
create or replace view sentidb.labellers as
select c.name as corpus, l.model, l.finished
from sentidb_store.labellers as l
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.labellers is 'One row per corpus whose unrated reviews are model-labelled.';
comment on column sentidb.labellers.corpus is 'Name of the corpus.';
comment on column sentidb.labellers.model is 'Name of the model that labels them, as it was when `sentidb label` ran.';
comment on column sentidb.labellers.finished is 'False while `sentidb label` runs, or if it was stopped.';
