-- One row is a part of a slice, with the share of its reviews that are among `matching`.
-- Only reviews in these `languages` count, since others had no chance to match.
create or replace function sentidb_store.shares(
    corpus integer, wanted jsonb, by text, matching bigint[], languages text[]
)
returns table (
    place text, reviews bigint, counted bigint, mentions bigint, share float8, share_low float8, share_high float8,
    positive bigint, negative bigint
)
language plpgsql stable parallel safe
set plan_cache_mode = force_custom_plan set enable_nestloop = off set max_parallel_workers_per_gather = 0
as $$
#variable_conflict use_column
declare
    field text := sentidb_store.field_of_step(corpus, by);
    ids bigint[] := sentidb_store.narrowed(corpus, wanted);
    sample bigint[] := case when wanted ? 'sample' then sentidb_store.counted_reviews(corpus, wanted) end;
begin
    return query
    with marked as not materialized (
        select
            period, value, label, language = any(languages) as is_read,
            language = any(languages) and (sample is null or review_id in (select unnest(sample))) as is_counted,
            review_id in (select unnest(matching)) as matches
        from sentidb_store.placed_reviews(corpus, ids, by, field)
        offset 0  -- so that each is looked up once
    ),
    spelt as materialized (
        select
            sentidb_store.spelling_of(period, value) as spelling, count(*) as reviews,
            count(*) filter (where is_read) as read, count(*) filter (where is_counted) as counted,
            count(*) filter (where is_counted and matches) as mentions,
            count(*) filter (where is_counted and matches and label = 'positive') as positive,
            count(*) filter (where is_counted and matches and label = 'negative') as negative
        from marked group by period, value
    ),
    named as (
        select * from sentidb_store.named_places(field, array(select spelling from spelt), array(select reviews from spelt))
    ),
    parts as (
        select
            place_no, place, sum(read)::bigint as reviews, sum(counted)::bigint as counted,
            sum(mentions)::bigint as mentions, sum(positive)::bigint as positive, sum(negative)::bigint as negative
        from spelt join named using (spelling) group by place_no, place having sum(read) > 0
    )
    select
        place, reviews, counted, mentions, mentions::float8 / nullif(counted, 0),
        abs(sentidb.share_bound(mentions, counted, -1.96)), sentidb.share_bound(mentions, counted, 1.96),
        positive, negative
    from parts
    order by place_no;
end
$$;
