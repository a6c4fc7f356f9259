-- One row is an opinion of a review, under a `judgement`. The planner inlines this.
-- `aspect_id` is the topic's where there is one. A wording in another topic than its aspect gives a second row.
create or replace function sentidb_store.judge(
    review sentidb_store.review_opinions,
    keys bigint[], polarities real[], expression_ids integer[], wording_topics integer[], aspect_topics integer[]
)
returns table (
    opinion_no integer, aspect_id integer, own_aspect_id integer, expression_id integer, polarity real, again boolean
)
language sql immutable parallel safe
as $$
    with placed as not materialized (
        select
            opinion_no, own_aspect_id, coalesce(nullif(aspect_topics[own_aspect_id], 0), own_aspect_id) as aspect_id,
            step
        from (
            select
                generate_series(1, cardinality(review.aspect_ids)) as opinion_no,
                unnest(review.aspect_ids) as own_aspect_id,
                width_bucket((unnest(review.wording_ids)::bigint << 32) + unnest(review.noun_ids), keys) as step
        ) as stored
        where polarities[step] <> 0 and not (review.stock_title and opinion_no <= review.title_opinions)
    )
    select opinion_no, aspect_id, own_aspect_id, expression_ids[step], polarities[step], false from placed
    union all
    select opinion_no, wording_topics[step], own_aspect_id, expression_ids[step], polarities[step], true from placed
    where wording_topics is not null and wording_topics[step] not in (0, aspect_id)
$$;
