-- One row is a row of a file that was not stored as a review, as of that file's latest load.
create or replace view sentidb.set_aside as
select c.name as corpus, l.load_id, l.file, a.line, a.reason, a.raw
from sentidb_store.set_aside_rows as a
join sentidb_store.loads as l using (load_id)
join sentidb_store.sources as s using (source_id)
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.set_aside is 'One row per row of a file that is no review.';
comment on column sentidb.set_aside.corpus is 'Name of the corpus.';
comment on column sentidb.set_aside.load_id is 'The load that met it.';
comment on column sentidb.set_aside.file is 'The file''s name.';
comment on column sentidb.set_aside.line is 'Its line or row in the file.';
comment on column sentidb.set_aside.reason is 'Why it was set aside.';
comment on column sentidb.set_aside.raw is 'What it held.';
