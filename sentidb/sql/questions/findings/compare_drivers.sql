-- One row is an aspect or topic that a slice or its rivals often criticise, with the share of each side's reviews that do.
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
    sides as materialized (
        select is_own, array_agg(review_id order by review_id) as review_ids, count(*) as rated
        from asked, (values (true, slice), (false, coalesce(against, sentidb.rest_of(slice)))) as its (is_own, wanted),
            sentidb_store.analysed_reviews(id, wanted)
        where stars is not null
        group by is_own
    ),
    sizes as materialized (
        select own.rated, rivals.rated as rivals_rated from sides as own, sides as rivals
        where own.is_own and not rivals.is_own and own.rated >= 20
    ),
    costs as materialized (
        select aspect_id, -effect as cost from asked, sentidb_store.star_effects(id, slice, causes) where side = -1
    ),
    counted as materialized (
        select
            aspect_id, coalesce(sum(reviews) filter (where is_own), 0) as reviews,
            coalesce(sum(reviews) filter (where not is_own), 0) as rival_reviews
        from asked, sides, sentidb_store.aspect_voices(id, review_ids, causes, '{criticised}', null, only_count => true)
        group by aspect_id
    ),
    compared as materialized (
        select
            aspect_id, reviews, share, rival_reviews, rival_share,
            -- Dozens are compared at once, so the level is 0.1%.
            case
                when sentidb.g_squared(reviews, rival_reviews, rated, rivals_rated) < 10.83 then 'unclear'
                when share < rival_share then 'better' when reviews >= 5 then 'worse' else 'unclear'
            end as verdict
        from (
            select
                *, row_number() over (order by reviews desc, aspect_id) as rank,
                row_number() over (order by rival_reviews desc, aspect_id) as rival_rank
            from counted
        ) as ranked, sizes, lateral (
            select reviews::float8 / rated as share, rival_reviews::float8 / rivals_rated as rival_share
        ) as shares
        where least(rank, rival_rank) <= 40 or aspect_id in (select aspect_id from costs)
    )
    select
        name, reviews, share, cost * share, rival_reviews, rival_share,
        -- More of a complaint gains nothing, whatever a few reviews suggest.
        case when cost > 0 then cost * (share - rival_share) when cost <= 0 then 0 end as gap, verdict
    from compared
    left join costs using (aspect_id)
    join sentidb_store.aspect_names((select id from asked), array(select aspect_id from compared)) using (aspect_id)
    where cost is not null or verdict <> 'unclear'
    order by verdict = 'unclear', verdict = 'better', gap desc nulls last, share - rival_share desc, name
$$;

comment on function sentidb.compare_drivers is 'A slice''s complaints beside those of its rivals: the other reviews, or against. gap is the stars that the slice would gain with their share of the complaint, or null where it has too few to tell. verdict is worse, better or unclear, by the two shares. causes is as for drivers.';
