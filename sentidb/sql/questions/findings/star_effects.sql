-- One row is the criticism (-1) or the praise (1) of a frequent aspect, with the stars that go with it in one
-- regression of the rated reviews on all of these and on their length. Each item has a level of its own.
create or replace function sentidb_store.star_effects(corpus integer, wanted jsonb, causes jsonb)
returns table (aspect_id integer, side integer, reviews bigint, rated bigint, effect float8, error float8)
language sql stable
set jit = off set work_mem = '128MB' set enable_nestloop = off set enable_mergejoin = off
as $$
    with rated as materialized (
        select
            review_id, r.stars, ln(1 + octet_length(text)) as length, row_number() over ()::integer - 1 as place,
            dense_rank() over (order by item collate "C") as item
        from sentidb_store.reviews as r
        join sentidb_store.analysed_reviews(corpus, wanted) using (review_id)
        where corpus_id = corpus and r.stars is not null
    ),
    total as materialized (select count(*) as rated from rated),
    -- A review counts once, however often it says so.
    said as materialized (
        select * from sentidb_store.shared_voices(corpus, array(select review_id from rated order by 1))
        where causes is null
        union all
        select aspect_id, side, array_agg(review_id)
        from (
            select distinct aspect_id, side, review_id
            from sentidb_store.caused_opinions(corpus, array(select review_id from rated order by 1), causes)
            where causes is not null and aspect_id <> 0
        ) as once
        group by aspect_id, side
    ),
    counted as materialized (
        select *, row_number() over (partition by side order by reviews desc, aspect_id) as rank
        from (select aspect_id, side, sum(cardinality(said_in)) as reviews from said group by aspect_id, side) as summed
        where reviews >= 3
    ),
    -- Features 1 and 2 are the constant and the length. A small slice bears few: about one for five reviews.
    features as materialized (
        select aspect_id, side, reviews, 2 + row_number() over (order by aspect_id, side)::integer as feature
        from counted
        where aspect_id in (
            select aspect_id from counted, total
            where rated >= 20 and rank <= least(rated / 10, 40) / case side when 1 then 2 else 1 end
        )
    ),
    size as materialized (select max(feature) + 1 as size from features),
    marks as materialized (
        select place, feature, item, stars, length
        from (select feature, unnest(said_in) as review_id from said join features using (aspect_id, side)) as each_mark
        join rated using (review_id)
    ),
    -- A bit for each review, so that the reviews which two features share are counted without a join.
    patterns as materialized (
        select feature, ('x' || encode(string_agg(int8send(coalesce(bits, 0)), '' order by word), 'hex'))::varbit as bits
        from features
        cross join generate_series(0, (select rated / 64 from total)::integer) as word
        left join (
            select feature, place / 64 as word, bit_or(1::bigint << place % 64) as bits from marks group by 1, 2
        ) as marked using (feature, word)
        group by feature
    ),
    item_marks as materialized (
        select item, feature, count(*) as reviews, sum(length) as length, sum(stars) as stars from marks group by 1, 2
    ),
    -- An item's level is its mean as if it had two more reviews of the usual kind, so one review does not fix it.
    items as materialized (
        select item, count(*) as reviews, count(*) + 2 as weight, sum(length) as length, sum(stars) as stars
        from rated group by item
    ),
    item_sums as materialized (
        select item, feature, m.reviews::float8 as total, weight from item_marks as m join items using (item)
        union all
        select item, unnest(array[1, 2, (select size from size)]), unnest(array[reviews, length, stars]), weight
        from items
    ),
    parts (i, j, product) as (
        select a.feature, b.feature, bit_count(a.bits & b.bits)::float8
        from patterns as a join patterns as b on a.feature <= b.feature
        union all
        select
            unnest(array[1, 2, feature]), unnest(array[feature, feature, (select size from size)]),
            unnest(array[sum(reviews), sum(length), sum(stars)])
        from item_marks group by feature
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
            place, item,
            stars - coalesce(marked, 0) - (select coefficient from fit where feature = 1)
                - length * (select coefficient from fit where feature = 2) as stars
        from rated
        left join (
            select place, sum((select array_agg(coefficient order by feature) from fit)[feature]) as marked from marks group by 1
        ) as m using (place)
    ),
    errors as materialized (
        select
            place,
            (stars - sum(stars) over items / (count(*) over items + 2)) ^ 2
                / (1 - 1::float8 / (count(*) over items + 2)) as squared
        from unexplained window items as (partition by item)
    ),
    overall as materialized (select avg(squared) as variance from errors),
    -- Those who complain disagree more about their stars than the rest, so each feature has its own variance.
    own as (
        select feature, sum((select array_agg(squared order by place) from errors)[place + 1]) as squared
        from marks group by feature
    )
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
