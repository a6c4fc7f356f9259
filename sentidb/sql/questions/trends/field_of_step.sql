-- The field that `by` names. Null for a period, item or stars.
create or replace function sentidb_store.field_of_step(corpus integer, by text)
returns text language sql stable parallel safe
return (
    select case when by <> all(built_in) then sentidb_store.field_named(corpus, by, built_in) end
    from (values ('{day, week, month, quarter, year, item, stars}'::text[])) as known (built_in)
);
