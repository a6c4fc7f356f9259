-- One row is a complaint, with the number of a place's reviews that make it. It is named by its aspect, by its
-- expression, or by both; 0 is neither.
create or replace function sentidb_store.complaint_counts(corpus integer, review_ids bigint[], place_nos integer[])
returns table (place_no integer, source text, first_id integer, second_id integer, reviews bigint)
language sql stable parallel safe rows 100000 cost 100000
set jit = off set work_mem = '256MB' set enable_mergejoin = off set enable_nestloop = off set enable_sort = off
as $$
    with placed as materialized (select unnest(review_ids) as review_id, unnest(place_nos) as place_no),
    said as materialized (
        select place_no, review_id, aspect_id, expression_id
        from sentidb_store.judged_opinions(corpus, review_ids) join placed using (review_id)
        where polarity < 0
    ),
    -- Most pairs are too rare ever to rise.
    pairs as materialized (
        select aspect_id, expression_id from said where aspect_id <> 0 group by 1, 2 having count(*) >= 5
    )
    select place_no, 'opinion', first_id, second_id, count(*)
    from (
        select distinct place_no, review_id, aspect_id as first_id, 0 as second_id from said where aspect_id <> 0
        union all
        select distinct place_no, review_id, 0, expression_id from said
        union all
        select distinct place_no, review_id, aspect_id, expression_id
        from said join pairs using (aspect_id, expression_id)
    ) as once
    group by place_no, first_id, second_id
$$;
