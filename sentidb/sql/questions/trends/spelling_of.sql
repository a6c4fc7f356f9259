-- A period or value of `placed_reviews`, as text.
create or replace function sentidb_store.spelling_of(period timestamp, value text)
returns text language sql stable parallel safe
return coalesce(to_char(period, 'YYYY-MM-DD'), value);
