-- One row is a term whose share of a place's reviews is at least twice that of the places before, and beyond chance.
-- It stands out most from `other_hits` in `other_total` reviews. `tests` is the allowance for all that were tried.
create or replace function sentidb_store.rises(
    corpus integer, wanted jsonb, by text, each_item boolean, only_complaints boolean
)
returns table (
    place_no integer, series integer, item text, place text, in_order boolean, last_day date, review_ids bigint[],
    source text, first_id integer, second_id integer,
    share_before float8, other_hits float8, other_total float8, unsteadiness float8, tests float8
)
language sql stable parallel safe rows 100
set jit = off set work_mem = '256MB' set enable_nestloop = off set enable_mergejoin = off
as $$
    with all_places as materialized (
        select *, cardinality(review_ids)::float8 as total from sentidb_store.places_of(corpus, wanted, by, each_item)
    ),
    places as materialized (
        select
            place_no, series, in_order, total, bytes::float8, sum(total) over whole - total as total_elsewhere,
            case when in_order then sum(total) over earlier else sum(total) over whole end - total as total_before,
            case when in_order then sum(total * total) over earlier else sum(total * total) over whole end
                - total * total as squares_before,
            (case when in_order then sum(bytes) over earlier else sum(bytes) over whole end - bytes)::float8
                as bytes_before
        from all_places
        window whole as (partition by series), earlier as (whole order by place_no)
    ),
    testable as materialized (
        select series, count(*) as places from places where total >= 5 and total_before >= 5 group by series
    ),
    members as materialized (
        select array_agg(review_id) as review_ids, array_agg(place_no) as place_nos
        from (
            select unnest(review_ids) as review_id, place_no from all_places join testable using (series) order by 1
        ) as placed
    ),
    by_place as materialized (
        select
            array_agg(series order by place_no) as series, array_agg(total::integer order by place_no) as totals,
            array_agg(coalesce(testable.places, 0)::integer order by place_no) as testable
        from places left join testable using (series)
    ),
    -- Each entry of `used_in` is a place, and stands for as many reviews as `times` says, or else for one.
    -- A term at a time, the rarest first, so that each is counted in a table no larger than it needs.
    uses as materialized (
        select * from (
            select *, null::integer[] as times
            from sentidb_store.complaint_uses(corpus, (select review_ids from members), (select place_nos from members))
            union all
            select * from sentidb_store.word_uses(corpus, (select review_ids from members), (select place_nos from members))
            where not only_complaints
        ) as all_uses
        where exists (select from testable)
        order by cardinality(used_in)
    ),
    -- Most terms have five reviews in no place, and only add to the tests.
    terms as materialized (
        select source, first_id, second_id, each_series.*
        from uses, lateral (
            select
                max((select testable from by_place)[place_no]) as places, max(hits) as most,
                sum(hits)::float8 as all_hits, sum(hits::float8 * (hits - 1)) as all_pairs,
                array_agg(place_no::bigint << 32 | hits) as counts
            from (
                select place_no, least(sum(coalesce(reviews, 1))::integer, (select totals from by_place)[place_no]) as hits
                from (select unnest(used_in) as place_no, unnest(times) as reviews) as each_use group by place_no
            ) as counted
            group by (select series from by_place)[place_no] having sum(hits) >= 5
        ) as each_series
    ),
    -- News is mostly in aspects that are criticised, and in nouns that mostly stand in complaints, so these get most
    -- of the allowance for accidents. No weight depends on where a term is used.
    weighed as (
        select
            *,
            case
                when source in ('noun', 'blamed noun') then 0.02 + least(1, coalesce(
                    sum(all_hits) filter (where source = 'blamed noun') over same
                        / sum(all_hits) filter (where source = 'noun') over same,
                    0
                )) ^ 3
                when source = 'opinion' and second_id = 0 then 4 else 1
            end as weight
        from terms window same as (partition by first_id, second_id)
    ),
    -- Small counts can reach few levels of chance, so five tests risk as much as one exact one: shuffled dates bear
    -- this out.
    allowed as (
        select
            *,
            0.2 * sum(places * weight) over (partition by source collate "C") / weight
                / case when source in ('word', 'phrase') then 0.08 else 0.28 end as tests
        from weighed
    ),
    running as (
        select source, first_id, second_id, tests, all_hits, all_pairs, summed.*
        from allowed, lateral (
            select
                (entry >> 32)::integer as place_no, hits, sum(hits) over earlier as hits_so_far,
                sum(hits * (hits - 1)) over earlier as pairs_so_far
            from (select unnest(counts) as entry) as entries, lateral (select (entry & 4294967295)::float8 as hits) as its
            window earlier as (order by entry rows unbounded preceding)
        ) as summed
        where most >= 5
    ),
    compared as materialized (
        select
            place_no, source, first_id, second_id, tests, hits, total, total_before, squares_before, total_elsewhere,
            all_hits - hits as hits_elsewhere,
            case when in_order then hits_so_far else all_hits end - hits as hits_before,
            case when in_order then pairs_so_far else all_pairs end - hits * (hits - 1) as pairs_before,
            -- Longer reviews have more of every term.
            greatest(1, bytes / total / greatest(bytes_before / total_before, 1)) as longer
        from running join places using (place_no)
        where hits >= 5 and total_before >= 5
    ),
    doubled as materialized (
        select
            *,
            -- How much oftener two earlier mentions fell into one place than they would by chance. The 30 keeps
            -- one small cluster from discounting a rare term.
            greatest(0.01, (pairs_before + 30) / (
                hits_before * (hits_before - 1) * squares_before / total_before ^ 2 + 30
            ) - 1) as unsteadiness
        from compared
        where hits / total >= 2 * longer * hits_before / total_before
    ),
    -- Where a term went away again, the later places add to the evidence.
    tested as materialized (
        select distinct on (place_no, source, first_id, second_id)
            place_no, source, first_id, second_id, tests, hits_before / total_before as share_before,
            other_hits, other_total, unsteadiness,
            sentidb_store.surprise(hits, total, other_hits, other_total, unsteadiness) as surprise
        from (
            select
                *, longer * unnest(array[hits_before, hits_elsewhere]) as other_hits,
                unnest(array[total_before, total_elsewhere]) as other_total
            from doubled
            where sentidb_store.surprise(hits, total, longer * hits_before, total_before, unsteadiness) >= ln(100)
        ) as both_ways
        order by place_no, source, first_id, second_id, surprise desc
    )
    select
        place_no, series, item, place, in_order, last_day, review_ids, source, first_id, second_id,
        share_before, other_hits, other_total, unsteadiness, tests
    from tested join all_places using (place_no)
    where tests * exp(-surprise) <= 0.05
    -- Items differ from each other in thousands of words, and each term's sentences are read next.
    order by ln(tests) - surprise, place_no, source, first_id, second_id
    limit 1000
$$;
