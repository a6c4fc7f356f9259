-- One row is an opinion of these reviews on a wanted aspect (null: any), under a `judgement`. The planner inlines this.
-- `aspect_id` is the topic's where there is one. A wording in another topic than its aspect gives a second row.
create or replace function sentidb_store.judge(
    review_ids bigint[], wanted integer[], keys bigint[], polarities real[], expression_ids integer[],
    wording_topics integer[], topical_wordings integer[], aspect_topics integer[]
)
returns table (
    review_id bigint, sentence_no integer, opinion_no integer, aspect_id integer, own_aspect_id integer,
    expression_id integer, polarity real, again boolean
)
language sql stable parallel safe
as $$
    with stored as not materialized (
        select *, coalesce(nullif(aspect_topics[own_aspect_id], 0), own_aspect_id) as aspect_id
        from (
            select
                review_id, sentence_nos, wording_ids, noun_ids, case when stock_title then title_opinions else 0 end as skipped,
                generate_series(1, cardinality(aspect_ids)) as opinion_no, unnest(aspect_ids) as own_aspect_id
            from sentidb_store.review_opinions
            where review_id = any(review_ids)
        ) as listed
        where opinion_no > skipped
    ),
    keyed as not materialized (
        select *, width_bucket((wording_ids[opinion_no]::bigint << 32) + noun_ids[opinion_no], keys) as step from stored
    )
    -- With `offset 0`, each is looked up once, and only if it is wanted.
    select review_id, sentence_nos[opinion_no], opinion_no, aspect_id, own_aspect_id, expression_ids[step], polarities[step], false
    from (select * from keyed where wanted is null or aspect_id = any(wanted) offset 0) as found
    where polarities[step] <> 0
    union all
    select
        review_id, sentence_nos[opinion_no], opinion_no, wording_topics[step], own_aspect_id, expression_ids[step],
        polarities[step], true
    from (select * from keyed where wording_ids[opinion_no] = any(topical_wordings) offset 0) as found
    where wording_topics is not null and wording_topics[step] not in (0, aspect_id) and polarities[step] <> 0
        and (wanted is null or wording_topics[step] = any(wanted))
$$;
