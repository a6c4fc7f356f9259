-- One row is an aspect or topic that is frequent in a slice, with the share of its rivals' reviews that criticise it.
create or replace function sentidb.compare_drivers(
    corpus text, slice jsonb, against jsonb default null, causes jsonb default null
)
returns table (
    aspect text, complaints bigint, complaint_share float8, stars_lost float8, rival_complaints bigint,
    rival_share float8, gap float8, verdict text
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (select id from sentidb_store.corpus_id_of(corpus) as id),
    rivals as materialized (
        select array_agg(review_id order by review_id) as review_ids, count(*) as rated
        from asked, sentidb_store.analysed_reviews(id, coalesce(against, sentidb.rest_of(slice)))
        where stars is not null
        having count(*) > 0
    ),
    own as materialized (select * from asked, sentidb_store.star_effects(id, slice, causes) where side = -1),
    theirs as materialized (
        select aspect_id, sum(reviews) as reviews
        from asked, rivals, sentidb_store.aspect_voices(
            id, review_ids, causes, '{criticised}', array(select aspect_id from own), only_count => true
        )
        group by aspect_id
    )
    select
        name, own.reviews, share, -effect * share, rival_reviews, rival_share, -effect * (share - rival_share) as gap,
        -- Dozens are compared at once, so the level is 0.1%.
        case
            when sentidb.g_squared(own.reviews, rival_reviews, own.rated, rivals.rated) < 10.83 then 'unclear'
            when share < rival_share then 'better' when own.reviews >= 5 then 'worse' else 'unclear'
        end
    from own
    left join theirs using (aspect_id)
    join sentidb_store.aspect_names((select id from asked), array(select aspect_id from own)) using (aspect_id)
    cross join rivals
    cross join lateral (
        select
            own.reviews::float8 / own.rated as share, coalesce(theirs.reviews, 0) as rival_reviews,
            coalesce(theirs.reviews, 0)::float8 / rivals.rated as rival_share
    ) as shares
    order by gap desc, name
$$;

comment on function sentidb.compare_drivers is 'A slice''s complaints beside those of its rivals: the other reviews, or against. gap is the stars that the slice would gain with their share of the complaint. verdict is worse, better or unclear, by the two shares. causes is as for drivers.';
