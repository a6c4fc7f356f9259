-- The ids of a slice's reviews, or of its sample where `counting_plan` draws one. Null stands for the whole corpus.
create or replace function sentidb_store.counted_reviews(corpus integer, wanted jsonb)
returns bigint[] language sql stable parallel safe
return case when wanted - 'sample' <> '{}' then coalesce(
    (select review_ids from sentidb_store.counting_plan(corpus, wanted) where wanted ? 'sample' and not subtract),
    sentidb_store.slice_reviews(corpus, wanted)
) end;
