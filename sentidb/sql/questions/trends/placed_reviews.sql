-- One row is one of these reviews (null: all), with the `period` or else the `value` that it has under `by`.
-- Group by both, which is quicker than by a text, and give `spelling_of` them to `named_places`.
-- The planner inlines this.
create or replace function sentidb_store.placed_reviews(corpus integer, ids bigint[], by text, field text)
returns table (
    period timestamp, value text, review_id bigint, language text, label text, stars float8, posted_at timestamptz,
    item text, bytes integer
)
language sql stable parallel safe
as $$
    select
        case when field is null and by not in ('item', 'stars') then date_trunc(by, posted_at at time zone 'UTC') end,
        case
            when field is not null then sentidb_store.field_value(metadata, field)
            when by = 'item' then item when by = 'stars' then round(stars::numeric)::text
        end,
        review_id, language, label, stars, posted_at, item, octet_length(text)
    from sentidb_store.reviews
    where corpus_id = corpus and (ids is null or review_id = any(ids))
$$;
