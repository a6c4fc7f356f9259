-- One row is an opinion of these reviews on a wanted aspect (null: any) or in one of `or_wordings`, under a `judgement`.
-- `aspect_id` is the topic's where there is one. A wording in another topic than its aspect gives a second row.
-- The planner inlines this.
create or replace function sentidb_store.judge(
    review_ids bigint[], wanted integer[], keys bigint[], polarities real[], expression_ids integer[],
    wording_topics integer[], topical_wordings integer[], aspect_topics integer[], or_wordings integer[] default null
)
returns table (
    review_id bigint, sentence_no integer, opinion_no integer, aspect_id integer, own_aspect_id integer,
    expression_id integer, polarity real, again boolean
)
language sql stable parallel safe
as $$
    with stored as not materialized (
        select *, case when stock_title then title_opinions else 0 end as skipped
        from sentidb_store.review_opinions where review_id = any(review_ids)
    ),
    -- Each way unnests only what it selects by, and the rest is fetched for those that are left.
    chosen as not materialized (
        select review_id, sentence_nos, opinion_no, own_aspect_id, wording_id, noun_id, false as again
        from (
            select
                *, generate_series(1, cardinality(aspect_ids)) as opinion_no, unnest(aspect_ids) as own_aspect_id,
                unnest(wording_ids) as wording_id, unnest(noun_ids) as noun_id
            from stored
        ) as every_one
        where wanted is null and opinion_no > skipped
        union all
        select review_id, sentence_nos, opinion_no, own_aspect_id, wording_ids[opinion_no], noun_ids[opinion_no], false
        from (
            select *, unnest(array_positions(aspect_ids, wanted[1])) as opinion_no, wanted[1] as own_aspect_id from stored
            where cardinality(wanted) = 1 and wanted[1] > 0 and or_wordings is null
            union all
            select *, generate_series(1, cardinality(aspect_ids)), unnest(aspect_ids) from stored
            where cardinality(wanted) <> 1 or wanted[1] < 0 or wanted is not null and or_wordings is not null
        ) as by_aspect
        where opinion_no > skipped and (
            coalesce(nullif(aspect_topics[own_aspect_id], 0), own_aspect_id) = any(wanted)
            or or_wordings is not null and wording_ids[opinion_no] = any(or_wordings)
        )
        union all
        select review_id, sentence_nos, opinion_no, aspect_ids[opinion_no], wording_id, noun_ids[opinion_no], true
        from (
            select *, generate_series(1, cardinality(aspect_ids)) as opinion_no, unnest(wording_ids) as wording_id from stored
        ) as by_wording
        where wording_topics is not null and wording_id = any(topical_wordings) and opinion_no > skipped
    )
    select
        review_id, sentence_nos[opinion_no], opinion_no, case when again then wording_topics[step] else aspect_id end,
        own_aspect_id, expression_ids[step], polarities[step], again
    from (
        select
            *, coalesce(nullif(aspect_topics[own_aspect_id], 0), own_aspect_id) as aspect_id,
            width_bucket((wording_id::bigint << 32) + noun_id, keys) as step
        from chosen
        offset 0  -- so that each is looked up once
    ) as found
    where polarities[step] <> 0
        and (not again or wording_topics[step] not in (0, aspect_id) and (wanted is null or wording_topics[step] = any(wanted)))
$$;
