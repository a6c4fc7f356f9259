-- One row is a part of a slice, with the share of its reviews that are among `matching`.
-- Only reviews in these `languages` count, since others had no chance to match.
create or replace function sentidb_store.shares(
    corpus integer, wanted jsonb, by text, matching bigint[], languages text[]
)
returns table (
    place text, reviews bigint, counted bigint, mentions bigint, share float8, share_low float8, share_high float8,
    positive bigint, negative bigint
)
language sql stable parallel safe set enable_nestloop = off
as $$
    with marked as materialized (
        select
            review_id, label, review_id in (select unnest(matching)) as matches,
            wanted -> 'sample' is null or wanted - 'sample' = '{}' or review_id in (
                select unnest(sentidb_store.counted_reviews(corpus, wanted))
            ) as is_counted
        from sentidb_store.reviews_of(corpus, wanted)
        where language = any(languages)
    ),
    parts as (
        select
            place_no, place, count(*) as reviews, count(*) filter (where is_counted) as counted,
            count(*) filter (where is_counted and matches) as mentions,
            count(*) filter (where is_counted and matches and label = 'positive') as positive,
            count(*) filter (where is_counted and matches and label = 'negative') as negative
        from (
            select place_no, place, unnest(review_ids) as review_id
            from sentidb_store.review_groups(corpus, sentidb_store.narrowed(corpus, wanted), by)
        ) as placed
        join marked using (review_id)
        group by place_no, place
    )
    select
        place, reviews, counted, mentions, mentions::float8 / nullif(counted, 0),
        abs(sentidb.share_bound(mentions, counted, -1.96)), sentidb.share_bound(mentions, counted, 1.96),
        positive, negative
    from parts
    order by place_no
$$;
