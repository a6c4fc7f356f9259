-- An empty ratio is 0.
create or replace function sentidb_store.ratio(part float8, whole float8)
returns float8 language sql immutable parallel safe
return coalesce(part / nullif(whole, 0), 0);
