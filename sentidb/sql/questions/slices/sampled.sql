-- At most `size` of the reviews, drawn by a hash, so that asking again gives the same answer.
create or replace function sentidb_store.sampled(review_ids bigint[], size integer)
returns bigint[] language sql immutable parallel safe
return case when size is null or cardinality(review_ids) <= size then review_ids else array(
    select id from (select id from unnest(review_ids) as id order by hashint8(id), id limit size) as drawn order by id
) end;
