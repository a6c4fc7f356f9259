-- One row is a review of the slice that was analysed. Of one in another language, nobody knows what it says.
create or replace function sentidb_store.analysed_reviews(corpus integer, wanted jsonb)
returns table (review_id bigint, stars float8) language sql stable parallel safe
as $$
    select review_id, stars from sentidb_store.reviews_of(corpus, wanted)
    where language in (select language from sentidb_store.languages)
$$;
