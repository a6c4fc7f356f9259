-- The ids of a slice's reviews, in order. Null stands for the whole corpus.
create or replace function sentidb_store.narrowed(corpus integer, wanted jsonb)
returns bigint[] language sql stable parallel safe
return case when wanted - 'sample' <> '{}' then sentidb_store.slice_reviews(corpus, wanted) end;
