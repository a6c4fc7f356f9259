-- The ids of those of the reviews that use one of the words.
create or replace function sentidb_store.reviews_with(words integer[], review_ids bigint[])
returns bigint[] language sql stable parallel safe
set enable_seqscan = off
return case
    -- The index spans all corpora, and lists a frequent word many times for each review.
    when sentidb_store.postings(words) < cardinality(review_ids) then array(
        select review_id from sentidb_store.sentences where word_ids && words
        intersect select unnest(review_ids)
    )
    else array(select distinct review_id from sentidb_store.documents where review_id = any(review_ids) and word_ids && words)
end;
