-- One row is a term of one of the `lists` of `live_voices`, with some of the reviews that have it. A term may have
-- several rows, which share no review. `review_ids` are in order, and `said_in` are places in them.
-- `wanted` keeps only those aspects. With `only_count`, `said_in` may be null.
create or replace function sentidb_store.voices(
    corpus integer, review_ids bigint[], lists text[], wanted integer[] default null, only_count boolean default false
)
returns table (list text, aspect_id integer, expression_id integer, reviews integer, said_in integer[])
language plpgsql stable parallel safe rows 100000
-- A custom plan would copy the arrays, several times.
set plan_cache_mode = force_generic_plan set jit = off set work_mem = '128MB'
as $$
#variable_conflict use_column
declare
    -- A block is read about so many times as fast as its reviews are judged.
    gain constant integer := 16;
    block record;
    stored record;
    covered integer[] := '{}';
    rest bigint[];
begin
    for block in
        with current as materialized (
            select block_id, b.review_ids as ids from sentidb_store.voice_blocks as b
            where corpus_id = corpus and judged_by = (select sentidb_store.judgement_digest(corpus))
                and cardinality(b.review_ids) <= gain * cardinality(voices.review_ids)
        ),
        given as materialized (select voices.review_ids[:] as ids),
        placed as materialized (
            select block_id, array(
                select case when given.ids[no] = id then no else 0 end
                from (select id, width_bucket(id, given.ids) as no from (select unnest(current.ids) as id) as m offset 0) as found
            ) as nos
            from current, given
        )
        select block_id, nos, inside, cardinality(inside) = cardinality(nos) as is_whole
        from placed, array_remove(nos, 0) as inside
        where cardinality(nos) <= gain * cardinality(inside)
    loop
        covered := covered || block.inside;
        for stored in
            -- The slices fetch each array once.
            select list, aspect_ids[:], expression_ids[:], ends[:], members[:] from sentidb_store.voice_lists
            where block_id = block.block_id and list = any(lists)
        loop
            return query
            with entries as not materialized (
                select entry, coalesce(stored.ends[entry - 1], 0) + 1 as first, stored.ends[entry] as last
                from (
                    select generate_series(1, cardinality(stored.ends)) as entry where wanted is null
                    union all
                    select generate_series(width_bucket(id - 1, stored.aspect_ids) + 1, width_bucket(id, stored.aspect_ids))
                    from (select distinct unnest(wanted) as id) as each_aspect
                ) as chosen
            )
            select stored.list, stored.aspect_ids[entry], stored.expression_ids[entry], last - first + 1, null
            from entries where only_count and block.is_whole
            union all
            select
                stored.list, stored.aspect_ids[entry], stored.expression_ids[entry], cardinality(nos),
                case when not only_count then nos end
            from (
                select entry, array_remove(case
                    when first = last then array[block.nos[stored.members[first]]]
                    else array(select block.nos[unnest(stored.members[first:last])])
                end, 0) as nos
                from entries where not (only_count and block.is_whole)
                offset 0
            ) as within
            where cardinality(nos) > 0;
        end loop;
    end loop;

    rest := case when covered = '{}' then review_ids when cardinality(covered) < cardinality(review_ids) then array(
        select id from unnest(review_ids) with ordinality as given (id, no) where no::integer not in (select unnest(covered))
    ) end;
    if exists (select from unnest(rest) as id where exists (
        select from sentidb_store.review_opinions where review_id = id offset 0
    )) then
        return query
        select list, aspect_id, expression_id, cardinality(said_in), said_in
        from sentidb_store.live_voices(corpus, review_ids, rest, lists, wanted);
    end if;
end
$$;
