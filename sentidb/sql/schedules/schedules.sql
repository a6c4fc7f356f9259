-- One row is a schedule, with its last run.
create or replace view sentidb.schedules as
select
    c.name as corpus, s.schedule_id, s.cron, s.timezone, s.retrain, s.next_run_at,
    last.started_at as last_run_at, last.status as last_status, last.message as last_message, s.created_at,
    s.ingest, s.report, s.watch,
    array(select service from sentidb_store.addresses where schedule_id = s.schedule_id order by 1) as notify,
    (
        select count(*) from sentidb_store.addresses join sentidb_store.deliveries as d using (address_key)
        where schedule_id = s.schedule_id and d.corpus_id = s.corpus_id and d.status = 'waiting'
    ) as undelivered
from sentidb_store.schedules as s
join sentidb_store.corpora as c using (corpus_id)
left join lateral (
    select started_at, status, message from sentidb.schedule_runs
    where schedule_id = s.schedule_id
    order by run_id desc limit 1
) as last on true;

comment on view sentidb.schedules is 'One row per schedule of a corpus.';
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
comment on column sentidb.schedules.ingest is 'The folder or file that it loads first.';
comment on column sentidb.schedules.report is 'The file to which it writes the report.';
comment on column sentidb.schedules.watch is 'The periods and fields in which it looks for findings.';
comment on column sentidb.schedules.notify is 'The service of each address that it notifies. The addresses hold secrets, and are not shown.';
comment on column sentidb.schedules.undelivered is 'How many findings and failures still wait to be sent.';
