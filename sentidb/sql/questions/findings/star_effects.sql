-- One row is the criticism (-1) or the praise (1) of a frequent aspect, with the stars that go with it in one
-- regression of the rated reviews on all of these and on their length. Each item has a level of its own.
create or replace function sentidb_store.star_effects(corpus integer, wanted jsonb)
returns table (aspect_id integer, side integer, reviews bigint, rated bigint, effect float8, error float8)
language sql stable parallel safe
set jit = off set work_mem = '128MB' set enable_nestloop = off set enable_mergejoin = off
as $$
    with rated as materialized (
        select
            review_id, r.stars, ln(1 + octet_length(text)) as length,
            dense_rank() over (order by item collate "C") as item
        from sentidb_store.reviews as r
        join sentidb_store.analysed_reviews(corpus, wanted) using (review_id)
        where corpus_id = corpus and r.stars is not null
    ),
    total as materialized (select count(*) as rated from rated),
    -- A review counts once, however often it says so.
    said as materialized (
        select distinct review_id, o.aspect_id, sign(polarity)::integer as side
        from sentidb_store.judged_opinions(corpus, (select array_agg(review_id) from rated having count(*) > 0)) as o
        where o.aspect_id <> 0 and exists (select from rated)
    ),
    counted as materialized (
        select
            aspect_id, side, count(*) as reviews,
            row_number() over (partition by side order by count(*) desc, aspect_id) as rank
        from said group by aspect_id, side
    ),
    -- Features 1 and 2 are the constant and the length. A small slice bears few: about one for five reviews.
    features as materialized (
        select aspect_id, side, reviews, 2 + row_number() over (order by aspect_id, side)::integer as feature
        from counted
        where aspect_id in (
            select aspect_id from counted, total
            where reviews >= 3 and rated >= 20 and rank <= least(rated / 10, 40) / case side when 1 then 2 else 1 end
        )
    ),
    size as materialized (select max(feature) + 1 as size from features),
    marks as materialized (
        select review_id, feature, item, stars, length
        from said join features using (aspect_id, side) join rated using (review_id)
    ),
    -- An item's level is its mean as if it had two more reviews of the usual kind, so one review does not fix it.
    items as materialized (
        select item, count(*) as reviews, count(*) + 2 as weight, sum(length) as length, sum(stars) as stars
        from rated group by item
    ),
    item_sums as materialized (
        select item, feature, count(*)::float8 as total, weight from marks join items using (item) group by 1, 2, 4
        union all
        select item, unnest(array[1, 2, (select size from size)]), unnest(array[reviews, length, stars]), weight
        from items
    ),
    parts (i, j, product) as (
        select a.feature, b.feature, count(*)::float8
        from marks as a join marks as b on a.review_id = b.review_id and a.feature <= b.feature
        group by 1, 2
        union all
        select
            unnest(array[1, 2, feature]), unnest(array[feature, feature, (select size from size)]),
            unnest(array[count(*), sum(length), sum(stars)])
        from marks group by feature
        union all
        select
            unnest(array[1, 1, 2, 1, 2]), unnest(array[1, 2, 2, (select size from size), (select size from size)]),
            unnest(array[count(*), sum(length), sum(length * length), sum(stars), sum(length * stars)])
        from rated
        union all
        select a.feature, b.feature, -sum(a.total * b.total / a.weight)
        from item_sums as a join item_sums as b on a.item = b.item and a.feature <= b.feature
        group by 1, 2
    ),
    fit as materialized (
        select * from sentidb_store.least_squares((
            select array_agg(coalesce(product, 0) order by cell)
            from generate_series(1, (select size * size from size)) as cell
            left join (
                select (i - 1) * (select size from size) + j as cell, sum(product) as product from parts group by 1
            ) as sums using (cell)
        ))
    ),
    unexplained as (
        select
            review_id, item,
            stars - coalesce(marked, 0) - (select coefficient from fit where feature = 1)
                - length * (select coefficient from fit where feature = 2) as stars
        from rated
        left join (select review_id, sum(coefficient) as marked from marks join fit using (feature) group by 1) as m
            using (review_id)
    ),
    errors as materialized (
        select
            review_id,
            (stars - sum(stars) over items / (count(*) over items + 2)) ^ 2
                / (1 - 1::float8 / (count(*) over items + 2)) as squared
        from unexplained window items as (partition by item)
    ),
    overall as materialized (select avg(squared) as variance from errors),
    -- Those who complain disagree more about their stars than the rest, so each feature has its own variance.
    own as (select feature, sum(squared) as squared from marks join errors using (review_id) group by feature)
    select
        aspect_id, side, reviews, (select rated from total), coefficient,
        sqrt(leverage * (
            (1 - share) * (squared + 5 * variance) / (reviews + 5) + share * variance
        ) * rated / (rated - size))
    from (
        select *, reviews::float8 / (select rated from total) as share, (select rated from total),
            (select size from size), (select variance from overall)
        from features join fit using (feature) join own using (feature)
    ) as fitted
$$;
