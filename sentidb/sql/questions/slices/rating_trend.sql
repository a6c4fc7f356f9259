-- One row is a period in which the slice has reviews.
create or replace function sentidb.rating_trend(corpus text, slice jsonb default null, period text default 'month')
returns table (
    start date, reviews bigint, positive bigint, neutral bigint, negative bigint, unrated bigint,
    stars float8, stars_error float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select
        date_trunc(period, posted_at at time zone 'UTC')::date, count(*),
        count(*) filter (where label = 'positive'), count(*) filter (where label = 'neutral'),
        count(*) filter (where label = 'negative'), count(*) filter (where label is null),
        avg(stars), stddev(stars) / sqrt(nullif(count(stars), 0))
    from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), slice)
    where posted_at is not null
    group by 1
    order by 1
$$;

comment on function sentidb.rating_trend is 'Reviews by label, and mean stars with their standard error, per day, week, month, quarter or year.';
