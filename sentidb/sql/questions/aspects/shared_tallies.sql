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
begin
    if cardinality(review_ids) < 5000
        or not exists (select from sentidb_store.review_opinions where corpus_id = corpus offset 5000) then
        return query select * from sentidb_store.aspect_tallies(corpus, review_ids, in_language, wanted, null);
    else
        return query
        select * from sentidb_store.aspect_tallies(corpus, review_ids, in_language, wanted, 0)
        union all
        select * from sentidb_store.aspect_tallies(corpus, review_ids, in_language, wanted, 1);
    end if;
end
$$;
