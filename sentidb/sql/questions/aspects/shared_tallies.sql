-- `aspect_tallies`, in two halves where there are many reviews. The planner shares no lateral subquery among
-- processes, but it runs two costly functions side by side.
create or replace function sentidb_store.shared_tallies(corpus integer, a bigint[], b bigint[], wanted integer[])
returns table (
    is_a boolean, aspect_id integer, expression_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint
)
language plpgsql stable
set plan_cache_mode = force_generic_plan
as $$
begin
    if cardinality(a) + cardinality(b) < 5000 then
        return query select * from sentidb_store.aspect_tallies(corpus, a, b, wanted);
    else
        return query
        select * from sentidb_store.aspect_tallies(corpus, a[:cardinality(a) / 2], b[:cardinality(b) / 2], wanted)
        union all
        select * from sentidb_store.aspect_tallies(corpus, a[cardinality(a) / 2 + 1:], b[cardinality(b) / 2 + 1:], wanted);
    end if;
end
$$;
