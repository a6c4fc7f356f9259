-- A field's value as text, since a CSV file has no numbers. A nested field's name has dots.
create or replace function sentidb_store.field_value(metadata jsonb, field text)
returns text language sql immutable parallel safe
return coalesce(metadata ->> field, metadata #>> string_to_array(field, '.'));
