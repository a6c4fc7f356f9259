-- One row is a schedule, with its last run.
create or replace view sentidb.schedules as
select
    c.name as corpus, s.schedule_id, s.cron, s.timezone, s.retrain, s.next_run_at,
    last.started_at as last_run_at, last.status as last_status, last.message as last_message, s.created_at
from sentidb_store.schedules as s
join sentidb_store.corpora as c using (corpus_id)
left join lateral (
    select started_at, status, message from sentidb.schedule_runs
    where schedule_id = s.schedule_id
    order by run_id desc limit 1
) as last on true;

comment on view sentidb.schedules is 'One row per schedule on which a corpus''s lexicon is recomputed.';
comment on column sentidb.schedules.corpus is 'Name of the corpus.';
comment on column sentidb.schedules.schedule_id is 'Number of the schedule.';
comment on column sentidb.schedules.cron is 'Its cron expression.';
comment on column sentidb.schedules.timezone is 'The time zone that the expression is read in.';
comment on column sentidb.schedules.retrain is 'Whether a new version also retrains the corpus''s models.';
comment on column sentidb.schedules.next_run_at is 'When it is next due. A time long past means that no runner is running.';
comment on column sentidb.schedules.last_run_at is 'When its last run began.';
comment on column sentidb.schedules.last_status is 'How that run stands: running, published, unchanged, failed or interrupted.';
comment on column sentidb.schedules.last_message is 'Why that run failed.';
comment on column sentidb.schedules.created_at is 'When it was added.';
