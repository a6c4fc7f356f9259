-- One row is an aspect or topic, with how many sentences of the reviews `a` and of `b` name it.
-- With `top`, aspects may be left out that are among so many of the most mentioned on neither side.
create or replace function sentidb_store.mention_counts(corpus integer, a bigint[], b bigint[], top integer)
returns table (aspect_id integer, in_a bigint, in_b bigint)
language plpgsql stable
set plan_cache_mode = force_custom_plan set enable_nestloop = off set enable_mergejoin = off set enable_seqscan = off
as $$
#variable_conflict use_column
declare
    topics integer[] := sentidb_store.topic_table(corpus);
begin
    return query
    with sides as materialized (
        select is_a, c.* from (values (true, a), (false, b)) as given (is_a, ids), sentidb_store.covering_blocks(ids) as c
    ),
    -- Most names are seldom in a block. Without those entries, a name's sum falls short by the sum of `seldom` at most.
    summed as materialized (
        select is_a, part.* from sides, lateral (
            select name_ids[:], mentions[:], 3 as seldom, 1 as direction
            from sentidb_store.blocks where block_id = any(block_ids)
            union all
            select *, 0, 1 from sentidb_store.mentions_of(rest)
            union all
            select *, 0, -1 from sentidb_store.mentions_of(surplus)
        ) as part
    ),
    frequent as materialized (
        select is_a, coalesce(nullif(topics[name_id], 0), name_id) as aspect_id, sum(mentions) as at_least
        from (
            select is_a, unnest(name_ids[first:]) as name_id, direction * unnest(mentions[first:]) as mentions
            from summed, lateral (select width_bucket(seldom, mentions) + 1 as first) as sorted
        ) as entries
        group by 1, 2
    ),
    bounds as materialized (
        select is_a, sum(seldom) as slack, coalesce((
            select at_least from frequent as f
            where f.is_a = summed.is_a and aspect_id not in (select name_id from sentidb_store.empty_aspects)
                and at_least > 0
            order by 1 desc offset greatest(top - 1, 0) limit 1
        ), 1) as needed
        from summed group by is_a
    )
    select
        aspect_id, coalesce(sum(mentions) filter (where is_a), 0), coalesce(sum(mentions) filter (where not is_a), 0)
    from (
        select is_a, coalesce(nullif(topics[name_id], 0), name_id) as aspect_id, mentions
        from (select is_a, unnest(name_ids) as name_id, direction * unnest(mentions) as mentions from summed) as entries
    ) as folded
    where aspect_id < 0 or (select top is null or bool_or(needed <= slack) from bounds)
        or aspect_id in (select aspect_id from frequent join bounds using (is_a) where at_least + slack >= needed)
    group by aspect_id
    having sum(mentions) > 0;
end
$$;
