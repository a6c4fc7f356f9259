-- One row is a part of a slice, as a slice of its own. Joined to any question, it asks that of each part.
create or replace function sentidb.slices_by(corpus text, by text, slice jsonb default null)
returns table (place text, reviews bigint, slice jsonb)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select
        place, cardinality(review_ids)::bigint,
        sentidb.slice(review_ids => review_ids, language => $3 ->> 'language', sample => ($3 ->> 'sample')::integer)
    from sentidb_store.corpus_id_of(corpus) as id, sentidb_store.review_groups(id, $3, by)
    order by place_no
$$;

comment on function sentidb.slices_by is 'A slice''s parts by day, week, month, quarter, year, item, stars or a field, in natural order.';
