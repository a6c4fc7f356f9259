-- One row is a way to name a criticism in these reviews: by its aspect, by its expression, or by both. 0 is neither.
create or replace function sentidb_store.complaint_terms(corpus integer, review_ids bigint[])
returns table (review_id bigint, sentence_no integer, first_id integer, second_id integer)
language sql stable parallel safe
as $$
    select * from (
        select
            review_id, sentence_no, unnest(array[aspect_id, aspect_id, 0]) as first_id,
            unnest(array[0, expression_id, expression_id]) as second_id
        from sentidb_store.judged_opinions(corpus, review_ids)
        where polarity < 0
    ) as named
    where (first_id, second_id) <> (0, 0)
$$;
