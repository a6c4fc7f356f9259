-- The ids of a slice's reviews, or of its sample where one is asked for and nothing exact is as cheap.
create or replace function sentidb_store.counted_reviews(corpus integer, wanted jsonb)
returns bigint[] language sql stable parallel safe
return coalesce(
    case when wanted ? 'sample' then (select review_ids from sentidb_store.counting_plan(corpus, wanted) where not subtract) end,
    sentidb_store.slice_reviews(corpus, wanted)
);
