-- One row is an aspect or topic that is often criticised or praised, the costliest first.
create or replace function sentidb.drivers(corpus text, slice jsonb default null, causes jsonb default null)
returns table (
    aspect text, complaints bigint, stars_lost float8, stars_lost_low float8, stars_lost_high float8,
    complaint_share float8, cost float8, cost_low float8, cost_high float8,
    praises bigint, stars_earned float8, stars_earned_low float8, stars_earned_high float8, praise_share float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off
as $$
    with effects as materialized (
        select aspect_id, side, reviews, share, side * effect as each, 2 * error as each_margin,
            side * effect * share as stars,
            -- The share is as uncertain as any count.
            2 * sqrt((error * share) ^ 2 + effect ^ 2 * share * (1 - share) / rated) as margin
        from sentidb_store.star_effects(sentidb_store.corpus_id_of(corpus), slice, causes),
            lateral (select reviews::float8 / rated as share) as s
    )
    select
        name, coalesce(lost.reviews, 0), coalesce(lost.stars, 0),
        coalesce(lost.stars - lost.margin, 0), coalesce(lost.stars + lost.margin, 0), coalesce(lost.share, 0),
        lost.each, lost.each - lost.each_margin, lost.each + lost.each_margin,
        coalesce(earned.reviews, 0), coalesce(earned.stars, 0),
        coalesce(earned.stars - earned.margin, 0), coalesce(earned.stars + earned.margin, 0), coalesce(earned.share, 0)
    from (select * from effects where side = -1) as lost
    full join (select * from effects where side = 1) as earned using (aspect_id)
    join sentidb_store.aspect_names(sentidb_store.corpus_id_of(corpus), array(select aspect_id from effects))
        using (aspect_id)
    order by 3 desc, 1
$$;

comment on function sentidb.drivers is 'What complaints cost. cost is the stars by which a review that criticises the aspect is lower, other things being equal; stars_lost is that times complaint_share, or what the mean rating would gain without the complaint. stars_earned is the same for praise. Intervals are 95%. It is an association. No rows below 20 rated reviews, or where all have the same stars. causes is for the report, which counts names of one cause together.';
