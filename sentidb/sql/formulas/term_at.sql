-- The term id of a sentence's token, counted from 1. `store/packed_terms.py` gives the format. The planner inlines this.
create or replace function sentidb_store.term_at(packed_terms bytea, place integer)
returns integer language sql immutable parallel safe
return case get_byte(packed_terms, 0)
    when 2 then get_byte(packed_terms, 2 * place - 1) + (get_byte(packed_terms, 2 * place) << 8)
    when 3 then get_byte(packed_terms, 3 * place - 2) + (get_byte(packed_terms, 3 * place - 1) << 8)
        + (get_byte(packed_terms, 3 * place) << 16)
    else get_byte(packed_terms, 4 * place - 3) + (get_byte(packed_terms, 4 * place - 2) << 8)
        + (get_byte(packed_terms, 4 * place - 1) << 16) + (get_byte(packed_terms, 4 * place) << 24)
end;
