-- `voices` of each half of the reviews where they are many, so that two processes share them; see `shared_tallies`.
create or replace function sentidb_store.shared_voices(corpus integer, ids bigint[])
returns table (aspect_id integer, side integer, said_in bigint[])
language plpgsql stable rows 100000
set plan_cache_mode = force_generic_plan
as $$
begin
    if cardinality(ids) < 5000 then
        return query select * from sentidb_store.voices(corpus, ids);
    else
        return query
        select * from sentidb_store.voices(corpus, ids[:cardinality(ids) / 2])
        union all
        select * from sentidb_store.voices(corpus, ids[cardinality(ids) / 2 + 1:]);
    end if;
end
$$;
