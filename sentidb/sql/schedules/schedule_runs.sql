-- One row is a run of a schedule.
create or replace view sentidb.schedule_runs as
select
    c.name as corpus, r.run_id, r.schedule_id, r.due_at, r.started_at, r.finished_at,
    case
        -- A live runner holds Lock.SCHEDULE of store/locks.py. A killed one could not record its end.
        when r.status = 'running' and not exists (
            select from pg_locks as k join pg_database as d on d.oid = k.database
            where d.datname = current_database() and k.locktype = 'advisory'
                and k.classid = x'534E5403'::integer and k.objid = r.schedule_id
        ) then 'interrupted'
        else r.status
    end as status,
    r.version, r.retrained, r.message, r.added, r.alerts
from sentidb_store.schedule_runs as r
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.schedule_runs is 'One row per run of a schedule. The last 1,000 of each corpus are kept.';
comment on column sentidb.schedule_runs.corpus is 'Name of the corpus.';
comment on column sentidb.schedule_runs.run_id is 'Number of the run.';
comment on column sentidb.schedule_runs.schedule_id is 'The schedule. Null once it is removed.';
comment on column sentidb.schedule_runs.due_at is 'When the run was due.';
comment on column sentidb.schedule_runs.started_at is 'When it began.';
comment on column sentidb.schedule_runs.finished_at is 'When it ended. Null if it is running or was interrupted.';
comment on column sentidb.schedule_runs.status is 'running, published, unchanged, failed or interrupted.';
comment on column sentidb.schedule_runs.version is 'The lexicon version that it made or found current.';
comment on column sentidb.schedule_runs.retrained is 'Whether it retrained the corpus''s models.';
comment on column sentidb.schedule_runs.message is 'Why it failed.';
comment on column sentidb.schedule_runs.added is 'How many reviews it loaded.';
comment on column sentidb.schedule_runs.alerts is 'How many new findings it raised.';
