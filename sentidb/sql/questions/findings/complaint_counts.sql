-- One row is a complaint, with the number of a place's reviews that make it, in the even (`half` 0) or the odd places.
-- It is named by its aspect, by its expression, or by both; 0 is neither.
create or replace function sentidb_store.complaint_counts(
    corpus integer, review_ids bigint[], place_nos integer[], half integer
)
returns table (place_no integer, source text, first_id integer, second_id integer, reviews bigint)
language plpgsql stable parallel safe rows 100000 cost 100000
set plan_cache_mode = force_custom_plan set jit = off set work_mem = '256MB'
set enable_seqscan = off set enable_sort = off set enable_nestloop = on
as $$
#variable_conflict use_column
declare
    j record := sentidb_store.judgement(corpus, review_ids);
begin
    return query
    -- A place at a time, so that the counters stay in the processor's cache.
    select place_no, 'opinion', coalesce(aspect_id, 0), coalesce(expression_id, 0), reviews
    from (
        select place_no, array_agg(review_id) as members
        from unnest(review_ids, place_nos) as placed (review_id, place_no) where place_no % 2 = half group by place_no
    ) as places,
    lateral (
        select aspect_id, expression_id, count(*) as reviews
        from (
            select aspect_id, expression_id
            from sentidb_store.judge(
                members, null, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics
            )
            where polarity < 0
            group by review_id, grouping sets (aspect_id, expression_id, (aspect_id, expression_id))
        ) as once
        where aspect_id is distinct from 0
        group by aspect_id, expression_id
    ) as in_place;
end
$$;
