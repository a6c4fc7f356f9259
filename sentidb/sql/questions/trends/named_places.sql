-- One row is one of these spellings, each given with a number of reviews, and the place that it stands for. A blank
-- one is none. `place_no` orders the places, numbers as numbers and versions as versions.
create or replace function sentidb_store.named_places(field text, spellings text[], sizes bigint[])
returns table (spelling text, place_no bigint, place text)
language sql stable parallel safe rows 100
as $$
    with parts as materialized (
        select
            (array_agg(case when field is null then value else btrim(value) end order by reviews desc, value))[1] as place,
            array_agg(value) as its_spellings
        from (select value, sum(size) as reviews from unnest(spellings, sizes) as given (value, size) group by value) as summed
        where sentidb.folded(value) <> ''
        group by case when field is null then value else sentidb.folded(value) end
    ),
    kind as materialized (
        select sentidb_store.holds_versions(coalesce(field, ''), array_agg(place)) as is_version from parts
    )
    select
        unnest(its_spellings),
        row_number() over (order by
            lower(substring(place from '^(?!-[0-9])[^0-9]*')) nulls first, sentidb_store.numbers_in(place, is_version), place
        ),
        place
    from parts, kind
$$;
