-- One row is the stored opinions of one of these reviews, or of any if that is null. The planner inlines this.
create or replace function sentidb_store.opinions_of(corpus integer, review_ids bigint[], in_language text)
returns setof sentidb_store.review_opinions language sql stable parallel safe
as $$
    select * from sentidb_store.review_opinions
    where corpus_id = corpus and (review_ids is null or review_id = any(review_ids))
        and (in_language is null or language = in_language)
$$;
