-- One row is a version of a model.
create or replace view sentidb.models as
select
    c.name as corpus, m.name as model, m.method, m.task, m.version,
    m.version = max(m.version) over (partition by c.name, m.method, m.task) as current,
    l.version as lexicon_version, m.languages, m.examples,
    (m.scores ->> 'accuracy')::float8 as accuracy, m.scores, m.options, m.trained_at
from sentidb_store.models as m
join sentidb_store.corpora as c using (corpus_id)
left join sentidb_store.lexicon_versions as l on l.version_id = m.lexicon_version_id;

comment on view sentidb.models is 'One row per version of a trained model.';
comment on column sentidb.models.corpus is 'Name of the corpus.';
comment on column sentidb.models.model is 'Its name: method, task and version.';
comment on column sentidb.models.method is 'Its method, such as ngram.';
comment on column sentidb.models.task is 'binary, three or stars.';
comment on column sentidb.models.version is 'Counts the trainings of this method and task, from 1.';
comment on column sentidb.models.current is 'Whether it is the newest version. Only that one has predictions.';
comment on column sentidb.models.lexicon_version is 'The version of the corpus''s lexicon that it rests on, if any.';
comment on column sentidb.models.languages is 'The languages that it learned.';
comment on column sentidb.models.examples is 'How many labelled texts it was trained on.';
comment on column sentidb.models.accuracy is 'From 0 to 1, on texts that were held out while training.';
comment on column sentidb.models.scores is 'All scores on those texts, as `sentidb evaluate` gives them.';
comment on column sentidb.models.options is 'The options of its method.';
comment on column sentidb.models.trained_at is 'When it was trained.';
