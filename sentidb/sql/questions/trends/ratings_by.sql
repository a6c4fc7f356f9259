-- One row is a period, item, number of stars or value of a field for which the slice has reviews.
create or replace function sentidb.ratings_by(corpus text, by text, slice jsonb default null)
returns table (
    place text, reviews bigint, positive bigint, neutral bigint, negative bigint, unrated bigint,
    stars float8, stars_error float8
)
language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
set plan_cache_mode = force_custom_plan set enable_nestloop = off
as $$
#variable_conflict use_column
declare
    id integer := sentidb_store.corpus_id_of(corpus);
    field text := sentidb_store.field_of_step(id, by);
    ids bigint[] := sentidb_store.narrowed(id, slice);
begin
    return query
    with spelt as materialized (
        select
            sentidb_store.spelling_of(period, value) as spelling, count(*) as reviews,
            count(*) filter (where label = 'positive') as positive, count(*) filter (where label = 'neutral') as neutral,
            count(*) filter (where label = 'negative') as negative,
            count(stars) as rated, sum(stars) as stars, sum(stars * stars) as squares
        from sentidb_store.placed_reviews(id, ids, by, field) group by period, value
    ),
    named as (
        select * from sentidb_store.named_places(field, array(select spelling from spelt), array(select reviews from spelt))
    )
    select
        place, reviews, positive, neutral, negative, reviews - positive - neutral - negative, stars / nullif(rated, 0),
        case when rated > 1 then sqrt(greatest(squares - stars * stars / rated, 0) / (rated - 1) / rated) end
    from (
        select
            place_no, place, sum(reviews)::bigint as reviews, sum(positive)::bigint as positive,
            sum(neutral)::bigint as neutral, sum(negative)::bigint as negative, sum(rated)::float8 as rated,
            sum(stars) as stars, sum(squares) as squares
        from spelt join named using (spelling) group by place_no, place
    ) as parts
    order by place_no;
end
$$;

comment on function sentidb.ratings_by is 'Reviews by label, and mean stars with their standard error, by day, week, month, quarter, year, item, stars or a field.';
