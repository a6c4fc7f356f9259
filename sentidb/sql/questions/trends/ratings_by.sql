-- One row is a period, item, number of stars or value of a field for which the slice has reviews.
create or replace function sentidb.ratings_by(corpus text, by text, slice jsonb default null)
returns table (
    place text, reviews bigint, positive bigint, neutral bigint, negative bigint, unrated bigint,
    stars float8, stars_error float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select place, reviews, positive, neutral, negative, unrated, stars, stars_error
    from sentidb_store.corpus_id_of(corpus) as id, sentidb_store.review_groups(id, sentidb_store.narrowed(id, slice), by)
    order by place_no
$$;

comment on function sentidb.ratings_by is 'Reviews by label, and mean stars with their standard error, by day, week, month, quarter, year, item, stars or a field.';
