-- An array that has each entry at its id, and 0 elsewhere. Of two entries for an id, the later counts.
create or replace function sentidb_store.lookup_table(ids integer[], entries integer[])
returns integer[] language plpgsql immutable strict parallel safe
as $$
declare
    by_id integer[] := array_fill(0, array[(select max(id) from unnest(ids) as id)]);
begin
    for place in 1..cardinality(ids) loop
        by_id[ids[place]] := entries[place];
    end loop;
    return by_id;
end
$$;
