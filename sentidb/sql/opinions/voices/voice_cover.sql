-- One row is a block of voices that is worth reading for these reviews, which are in order, with the place among
-- them of each of its reviews, or 0. A row without a block has the `rest`, if any of these has been analysed.
create or replace function sentidb_store.voice_cover(corpus integer, review_ids bigint[])
returns table (block_id integer, nos integer[], is_whole boolean, rest bigint[])
language plpgsql stable parallel safe rows 5
-- A custom plan would copy the ids, several times.
set plan_cache_mode = force_generic_plan set jit = off set work_mem = '64MB'
as $$
#variable_conflict use_variable
declare
    -- A block is read about so many times as fast as its reviews are judged.
    gain constant integer := 16;
    uncovered boolean[] := array_fill(true, array[coalesce(cardinality(review_ids), 0)]);
    no integer;
begin
    for block_id, nos in
        select b.block_id, array(
            select case when review_ids[place] = id then place else 0 end
            from (select id, width_bucket(id, review_ids) as place from (select unnest(b.review_ids) as id) as its offset 0) as found
        )
        from sentidb_store.voice_blocks as b
        where corpus_id = corpus and judged_by = (select sentidb_store.judgement_digest(corpus))
            and cardinality(b.review_ids) <= gain * cardinality(review_ids)
    loop
        continue when cardinality(nos) > gain * cardinality(array_remove(nos, 0));
        foreach no in array array_remove(nos, 0) loop
            uncovered[no] := false;
        end loop;
        is_whole := 0 <> all(nos);
        return next;
    end loop;

    rest := array(select review_ids[unnest(array_positions(uncovered, true))]);
    return query select null::integer, null::integer[], false, rest where exists (
        select from unnest(rest) as id, lateral (select from sentidb_store.review_opinions where review_id = id offset 0) as its
    );
end
$$;
