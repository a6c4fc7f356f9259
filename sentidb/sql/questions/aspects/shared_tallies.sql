-- `aspect_tallies`, in two halves where there are many reviews. The planner shares no lateral subquery among
-- processes, but it runs two costly functions side by side.
create or replace function sentidb_store.shared_tallies(
    corpus integer, review_ids bigint[], in_language text, wanted integer[]
)
returns table (
    aspect_id integer, expression_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint
)
language plpgsql stable
set plan_cache_mode = force_generic_plan
as $$
declare
    ids bigint[] := coalesce(
        review_ids, array(select review_id from sentidb_store.review_opinions where corpus_id = corpus order by 1)
    );
begin
    if cardinality(ids) < 5000 then
        return query select * from sentidb_store.aspect_tallies(corpus, ids, in_language, wanted);
    else
        return query
        select * from sentidb_store.aspect_tallies(corpus, ids[:cardinality(ids) / 2], in_language, wanted)
        union all
        select * from sentidb_store.aspect_tallies(corpus, ids[cardinality(ids) / 2 + 1:], in_language, wanted);
    end if;
end
$$;
