-- One row is the criticism (-1) or the praise (1) of a frequent aspect, with the stars that go with it in one
-- regression of the rated reviews on all of these and on their length. Each item has a level of its own.
-- With under 3 reviews it has no effect. Where all have the same stars, there are no rows.
create or replace function sentidb_store.star_effects(corpus integer, wanted jsonb, causes jsonb)
returns table (aspect_id integer, side integer, reviews bigint, rated bigint, effect float8, error float8)
language sql stable
set jit = off set work_mem = '128MB' set enable_nestloop = off set enable_mergejoin = off
as $$
    -- A review is known by its place in these arrays, so that nothing is joined to it.
    with sheet as materialized (select * from sentidb_store.rated_reviews(corpus, wanted)),
    rated as not materialized (
        select
            generate_series(1, cardinality(review_ids)) as no, unnest(stars) as stars, unnest(lengths) as length,
            unnest(items) as item
        from sheet
    ),
    total as materialized (select cardinality(review_ids)::bigint as rated from sheet),
    heard as materialized (
        select * from sentidb_store.aspect_voices(
            corpus, (select review_ids from sheet), causes, '{praised, criticised}', null, only_count => true
        )
    ),
    counted as materialized (
        select *, row_number() over (partition by list order by reviews desc, aspect_id) as rank
        from (select list, aspect_id, sum(reviews) as reviews from heard group by 1, 2) as summed
    ),
    -- Features 1 and 2 are the constant and the length. A small slice bears few: about one for five reviews.
    frequent as materialized (
        select list, aspect_id, case list when 'praised' then 1 else -1 end as side, reviews
        from counted
        where aspect_id in (
            select aspect_id from counted, total
            where rated >= 20 and reviews >= 3 and rank <= least(rated / 10, 40) / case list when 'praised' then 2 else 1 end
        ) and (select min(stars) < max(stars) from rated)
    ),
    features as materialized (
        select *, 2 + row_number() over (order by aspect_id, list)::integer as feature from frequent where reviews >= 3
    ),
    size as materialized (select max(feature) + 1 as size from features),
    -- Stored voices were only counted, and those of the features are read now.
    said as materialized (
        select feature, said_in
        from (
            select list, aspect_id, said_in from heard where not exists (select from heard where said_in is null)
            union all
            select list, aspect_id, said_in
            from sentidb_store.aspect_voices(
                corpus, (select review_ids from sheet), causes, '{praised, criticised}',
                array(select aspect_id from features), only_count => false
            )
            where exists (select from heard where said_in is null)
        ) as listed
        join features using (list, aspect_id)
    ),
    -- A bit for each review, so that the reviews which two features share are counted without a join.
    patterns as materialized (
        select feature, (
            select ('x' || encode(string_agg(int8send(coalesce(bits, 0)), '' order by word), 'hex'))::varbit
            from generate_series(0, (select rated / 64 from total)::integer) as word
            left join (
                select no / 64 as word, bit_or(1::bigint << no % 64) as bits
                from (select unnest(said_in) as no from said where feature = f.feature) as marks group by 1
            ) as marked using (word)
        ) as bits
        from features as f
    ),
    item_marks as materialized (
        select
            (select items from sheet)[no] as item, feature, count(*) as reviews,
            sum((select lengths from sheet)[no]) as length, sum((select stars from sheet)[no]) as stars
        from (select feature, unnest(said_in) as no from said) as marks
        group by 1, 2
    ),
    -- An item's level is its mean as if it had two more reviews of the usual kind, so one review does not fix it.
    items as materialized (
        select
            item, count(*) as reviews, count(*) + 2 as weight, sum(length) as length, sum(stars) as stars,
            sum(length * length) as length_squares, sum(length * stars) as length_stars
        from rated group by item
    ),
    item_sums as materialized (
        select item, feature, m.reviews / sqrt(weight) as total from item_marks as m join items using (item)
        union all
        select item, unnest(array[1, 2, (select size from size)]), unnest(array[reviews, length, stars]) / sqrt(weight)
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
            unnest(array[sum(reviews), sum(length), sum(length_squares), sum(stars), sum(length_stars)])
        from items
        union all
        select i, j, -product
        from (select array_agg(item) as items, array_agg(feature) as features, array_agg(total) as totals from item_sums) as s,
            sentidb_store.cross_products(items, features, totals)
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
    unexplained as materialized (
        select
            no, item,
            stars - coalesce(marked, 0) - (select coefficient from fit where feature = 1)
                - length * (select coefficient from fit where feature = 2) as stars
        from rated
        left join (
            select no, sum(coefficient) as marked
            from (select unnest(said_in) as no, coefficient from said join fit using (feature)) as marks group by no
        ) as m using (no)
    ),
    errors as materialized (
        select array_agg(squared) as squares, avg(squared) as variance
        from (
            select (stars - level) * (stars - level) / freedom as squared
            from unexplained
            join (
                select item, sum(stars) / (count(*) + 2) as level, 1 - 1::float8 / (count(*) + 2) as freedom
                from unexplained group by item
            ) as levels using (item)
            order by no
        ) as each_review
    ),
    -- Those who complain disagree more about their stars than the rest, so each feature has its own variance.
    own as (
        select feature, sum((select sum((select squares from errors)[no]) from (select unnest(said_in) as no) as marks)) as squared
        from said group by feature
    )
    select
        aspect_id, side, reviews, (select rated from total), coefficient,
        sqrt(leverage * (
            (1 - share) * (squared + 5 * variance) / (reviews + 5) + share * variance
        ) * rated / (rated - size))
    from (
        select *, reviews::float8 / (select rated from total) as share, (select rated from total),
            (select size from size), (select variance from errors)
        from features join fit using (feature) join own using (feature)
    ) as fitted
    union all
    select aspect_id, side, reviews, rated, null, null from frequent, total where reviews < 3
$$;
