-- One row is a part of these reviews (null: all): a period, an item, a number of stars or a value of a field, with its ratings.
-- Reviews that have none are in no part. `place_no` orders the parts, numbers as numbers and versions as versions.
create or replace function sentidb_store.review_groups(corpus integer, ids bigint[], by text)
returns table (
    place_no bigint, place text, reviews bigint, positive bigint, neutral bigint, negative bigint, unrated bigint,
    stars float8, stars_error float8, review_ids bigint[]
)
language plpgsql stable parallel safe set plan_cache_mode = force_custom_plan set max_parallel_workers_per_gather = 0
as $$
#variable_conflict use_column
declare
    steps text[] := '{day, week, month, quarter, year}';
    built_in text[] := steps || '{item, stars}';
    step text := case when by = any(steps) then by end;
    field text := case when by <> all(built_in) then sentidb_store.field_named(corpus, by, built_in) end;
begin
    return query
    with spellings as materialized (
        select
            coalesce(to_char(day, 'YYYY-MM-DD'), value) as value, count(*) as reviews,
            count(*) filter (where label = 'positive') as positive, count(*) filter (where label = 'neutral') as neutral,
            count(*) filter (where label = 'negative') as negative,
            count(stars) as rated, sum(stars) as stars, sum(stars * stars) as squares, array_agg(review_id) as members
        from sentidb_store.reviews, lateral (
            select date_trunc(step, posted_at at time zone 'UTC') as day, case by
                when 'item' then item when 'stars' then round(stars::numeric)::text
                else sentidb_store.field_value(metadata, field)
            end as value
        ) as placed
        where corpus_id = corpus and (ids is null or review_id = any(ids))
        group by day, value
    ),
    parts as materialized (
        select
            (array_agg(case when field is null then value else btrim(value) end order by reviews desc, value))[1] as place,
            sum(reviews)::bigint as reviews, sum(positive)::bigint as positive, sum(neutral)::bigint as neutral,
            sum(negative)::bigint as negative, sum(rated)::float8 as rated, sum(stars) as stars, sum(squares) as squares,
            -- Arrays of different lengths have no aggregate.
            string_agg(array_to_string(members, ','), ',') as members
        from spellings
        where sentidb.folded(value) <> ''
        group by case when field is null then value else sentidb.folded(value) end
    ),
    kind as materialized (
        select sentidb_store.holds_versions(coalesce(field, ''), array_agg(place)) as is_version from parts
    )
    select
        row_number() over (order by
            lower(substring(place from '^(?!-[0-9])[^0-9]*')) nulls first, sentidb_store.numbers_in(place, is_version), place
        ),
        place, reviews, positive, neutral, negative, reviews - positive - neutral - negative, stars / nullif(rated, 0),
        case when rated > 1 then sqrt(greatest(squares - stars * stars / rated, 0) / (rated - 1) / rated) end,
        string_to_array(members, ',')::bigint[]
    from parts, kind
    order by 1;
end
$$;
