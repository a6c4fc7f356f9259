-- One row is a stored review that has one of these keys, with the load since which the file has shown it.
create or replace function sentidb_store.find_reviews(corpus integer, source integer, content_keys bytea[], id_keys bytea[])
returns table (review_id bigint, key bytea, content_key bytea, digest bytea, seen_since integer)
language sql stable
set enable_seqscan = off
as $$
    -- During a load the planner takes the corpus and the file for tiny. "+ 0" stops it from scanning them.
    select r.review_id, r.key, r.content_key, r.digest, (
        select s.load_id from sentidb_store.sightings as s where s.review_id = r.review_id and s.source_id + 0 = source
    )
    from sentidb_store.reviews as r
    where r.corpus_id + 0 = corpus and (r.content_key = any(content_keys) or r.key = any(id_keys))
$$;
