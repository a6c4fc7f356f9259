-- One row is the term id of a sentence's token, in order. The planner inlines this where it stands in FROM.
create or replace function sentidb_store.unpack_terms(packed_terms bytea)
returns table (term_id integer) language sql immutable parallel safe
begin atomic
    select sentidb_store.term_at(packed_terms, place)
    from (select generate_series(1, (length(packed_terms) - 1) / get_byte(packed_terms, 0)) as place) as places;
end;
