-- One row is one reading of one file.
create or replace view sentidb.loads as
select
    c.name as corpus, l.load_id, l.file, l.started_at, l.finished_at,
    b.added + b.replaced + b.present + b.set_aside as rows_read,
    b.added, b.replaced, b.present as already_present, b.set_aside, b.not_analysed, b.repaired, l.reading,
    b.updated, b.corrected, l.matched_by
from sentidb_store.loads as l
join sentidb_store.sources as s using (source_id)
join sentidb_store.corpora as c using (corpus_id)
cross join lateral (
    select
        coalesce(sum(added), 0) as added, coalesce(sum(replaced), 0) as replaced,
        coalesce(sum(present), 0) as present, coalesce(sum(set_aside), 0) as set_aside,
        coalesce(sum(not_analysed), 0) as not_analysed, coalesce(sum(repaired), 0) as repaired,
        coalesce(sum(updated), 0) as updated, coalesce(sum(corrected), 0) as corrected
    from sentidb_store.load_batches where load_id = l.load_id
) as b;

comment on view sentidb.loads is 'One row per file and run of sentidb ingest.';
comment on column sentidb.loads.corpus is 'Name of the corpus.';
comment on column sentidb.loads.load_id is 'Number of the load.';
comment on column sentidb.loads.file is 'The file''s name.';
comment on column sentidb.loads.started_at is 'When the load began.';
comment on column sentidb.loads.finished_at is 'When it ended. Null while it runs, or if it was cut short.';
comment on column sentidb.loads.rows_read is 'The sum of the next four columns.';
comment on column sentidb.loads.added is 'Rows stored as new reviews.';
comment on column sentidb.loads.replaced is 'Rows that replaced an earlier version of their review.';
comment on column sentidb.loads.already_present is 'Rows whose review was already stored.';
comment on column sentidb.loads.set_aside is 'Rows that are no review. See the view set_aside.';
comment on column sentidb.loads.not_analysed is 'Reviews stored in a language other than English and German.';
comment on column sentidb.loads.repaired is 'Characters that PostgreSQL refuses, stored as U+FFFD.';
comment on column sentidb.loads.reading is 'How the file was understood: format, columns, scale, date order and language.';
comment on column sentidb.loads.updated is 'Of the rows already present, those that changed their review''s metadata, author or id.';
comment on column sentidb.loads.corrected is 'Reviews of earlier files whose scale or date order this load corrected.';
comment on column sentidb.loads.matched_by is 'How many rows each rule found to be known reviews. Empty for a file that was loaded before.';
