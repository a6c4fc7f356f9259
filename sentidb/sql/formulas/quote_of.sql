-- A sentence as a person should see it: on one line, and cleaned if it had to be.
create or replace function sentidb_store.quote_of(cleaned text, as_it_stands text)
returns text language sql immutable parallel safe
return regexp_replace(coalesce(cleaned, as_it_stands), '[\s\x1c-\x1f\u0085\u00a0\u2000-\u200a\u2028\u2029\u202f\u3000]+', ' ', 'g');
