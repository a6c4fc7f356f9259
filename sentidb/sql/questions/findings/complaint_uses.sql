-- One row is a complaint that five of these reviews make, which are in order, with the place of each such review.
-- It is named by its aspect, by its expression, or by both; 0 is neither.
create or replace function sentidb_store.complaint_uses(corpus integer, review_ids bigint[], place_nos integer[])
returns table (source text, first_id integer, second_id integer, used_in integer[])
language sql stable parallel safe rows 10000
set jit = off set work_mem = '128MB' set enable_sort = off
as $$
    select 'opinion', aspect_id, expression_id, array_agg(place_nos[no])
    from (
        select aspect_id, expression_id, unnest(said_in) as no
        from sentidb_store.voices(corpus, review_ids, '{criticised, criticism, complaint}', fewest => 5)
    ) as uses
    group by aspect_id, expression_id
    having count(*) >= 5
$$;
