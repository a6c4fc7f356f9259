-- The ids of a slice's reviews, or of its sample. Null stands for the whole corpus.
create or replace function sentidb_store.counted_reviews(corpus integer, wanted jsonb)
returns bigint[] language sql stable parallel safe
return case when coalesce(wanted, '{}') <> '{}' then
    sentidb_store.sampled(sentidb_store.slice_reviews(corpus, wanted), (wanted -> 'sample')::integer)
end;
