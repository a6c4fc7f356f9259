-- The rows of `voices` from one block, as `voice_cover` gives it. With `terms`, only those of these `term_key`s.
create or replace function sentidb_store.block_voices(
    block integer, nos integer[], lists text[], wanted integer[], terms bigint[], only_count boolean, is_whole boolean
)
returns table (list text, aspect_id integer, expression_id integer, reviews integer, said_in integer[])
language plpgsql stable parallel safe rows 20000
-- A custom plan would copy the arrays, several times.
set plan_cache_mode = force_generic_plan set jit = off set work_mem = '64MB'
as $$
#variable_conflict use_column
declare
    its record;
begin
    for its in
        -- The slices fetch each array once.
        select list, aspect_ids[:], expression_ids[:], ends[:], members[:] from sentidb_store.voice_lists
        where block_id = block and list = any(lists)
    loop
        return query
        with entries as not materialized (
            select entry, coalesce(its.ends[entry - 1], 0) + 1 as first, its.ends[entry] as last
            from (
                select generate_series(1, cardinality(its.ends)) as entry where wanted is null
                union all
                select generate_series(width_bucket(id - 1, its.aspect_ids) + 1, width_bucket(id, its.aspect_ids))
                from (select distinct unnest(wanted) as id) as each_aspect
            ) as chosen
            where terms is null
                or sentidb_store.term_key(its.aspect_ids[entry], its.expression_ids[entry]) in (select unnest(terms))
        )
        select its.list, its.aspect_ids[entry], its.expression_ids[entry], last - first + 1, null
        from entries where only_count and is_whole
        union all
        select its.list, its.aspect_ids[entry], its.expression_ids[entry], cardinality(inside), case when not only_count then inside end
        from (
            select entry, array_remove(case
                when first = last then array[nos[its.members[first]]]
                else array(select nos[unnest(its.members[first:last])])
            end, 0) as inside
            from entries where not (only_count and is_whole)
            offset 0
        ) as placed
        where cardinality(inside) > 0;
    end loop;
end
$$;
