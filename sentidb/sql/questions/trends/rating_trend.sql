-- One row is a period in which the slice has reviews.
create or replace function sentidb.rating_trend(corpus text, slice jsonb default null, period text default 'month')
returns table (
    start date, reviews bigint, positive bigint, neutral bigint, negative bigint, unrated bigint,
    stars float8, stars_error float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select place::date, reviews, positive, neutral, negative, unrated, stars, stars_error
    from sentidb.ratings_by(corpus, lower(period), slice)
$$;

comment on function sentidb.rating_trend is 'Reviews by label, and mean stars with their standard error, per day, week, month, quarter or year.';
