-- One row is an opinion of a review on a wanted aspect (null: any), under a `judgement`. The planner inlines this.
-- `aspect_id` is the topic's where there is one. A wording in another topic than its aspect gives a second row.
create or replace function sentidb_store.judge(
    review sentidb_store.review_opinions, wanted integer[],
    keys bigint[], polarities real[], expression_ids integer[], wording_topics integer[], aspect_topics integer[]
)
returns table (
    opinion_no integer, aspect_id integer, own_aspect_id integer, expression_id integer, polarity real, again boolean
)
language sql immutable parallel safe
as $$
    with stored as not materialized (
        select
            opinion_no, own_aspect_id, coalesce(nullif(aspect_topics[own_aspect_id], 0), own_aspect_id) as aspect_id,
            (wording_id::bigint << 32) + noun_id as key
        from (
            select
                generate_series(1, cardinality(review.aspect_ids)) as opinion_no,
                unnest(review.aspect_ids) as own_aspect_id, unnest(review.wording_ids) as wording_id,
                unnest(review.noun_ids) as noun_id
        ) as listed
        where not (review.stock_title and opinion_no <= review.title_opinions)
    )
    -- With `offset 0`, each is looked up once, and only if it is wanted.
    select opinion_no, aspect_id, own_aspect_id, expression_ids[step], polarities[step], false
    from (
        select *, width_bucket(key, keys) as step from stored where wanted is null or aspect_id = any(wanted) offset 0
    ) as found
    where polarities[step] <> 0
    union all
    select opinion_no, wording_topics[step], own_aspect_id, expression_ids[step], polarities[step], true
    from (select *, width_bucket(key, keys) as step from stored offset 0) as found
    where wording_topics is not null and wording_topics[step] not in (0, aspect_id) and polarities[step] <> 0
        and (wanted is null or wording_topics[step] = any(wanted))
$$;
