-- One row is a review of the slice, without its text.
create or replace function sentidb_store.reviews_of(corpus integer, wanted jsonb)
returns table (review_id bigint, language text, label text, stars float8, posted_at timestamptz)
language plpgsql stable parallel safe rows 10000
-- A bitmap reads the table in order, and the index on dates would jump about in it.
set enable_indexscan = off
as $$
begin
    if coalesce(wanted, '{}') - 'sample' = '{}' then
        return query
        select r.review_id, r.language, r.label, r.stars, r.posted_at
        from sentidb_store.reviews as r where corpus_id = corpus;
    else
        return query
        select r.review_id, r.language, r.label, r.stars, r.posted_at
        from sentidb_store.reviews as r
        where r.review_id = any((select sentidb_store.slice_reviews(corpus, wanted))::bigint[]);
    end if;
end
$$;
