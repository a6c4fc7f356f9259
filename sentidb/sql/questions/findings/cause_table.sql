-- For each name's id, that of the name which `leaders` maps it to, or 0. It is as long as it need be.
-- With `by_head`, a name that is not mapped follows its last word.
create or replace function sentidb_store.cause_table(leaders jsonb, by_head boolean)
returns integer[] language sql stable parallel safe set enable_seqscan = off set enable_nestloop = on set jit = off
as $$
    select sentidb_store.lookup_table(array_agg(name_id), array_agg(cause_id))
    from (
        select named.name_id, cause.name_id as cause_id
        from jsonb_each_text(leaders) as given (member, leader),
            -- With `offset 0` each is looked up, and the names are never scanned.
            lateral (select name_id from sentidb_store.opinion_names where name = leader offset 0) as cause,
            lateral (
                select name_id, name from sentidb_store.opinion_names
                where name = member or head = member and by_head offset 0
            ) as named
        order by named.name = member
    ) as mapped
$$;
