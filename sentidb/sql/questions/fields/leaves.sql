-- One row is a field of a review's metadata that has a value. A nested field's name has dots.
create or replace function sentidb_store.leaves(metadata jsonb)
returns table (field text, value text) language sql immutable parallel safe
as $$
    with recursive entries (field, value) as (
        select key, value from jsonb_each(metadata)
        union all
        select field || '.' || nested.key, nested.value
        from entries, jsonb_each(entries.value) as nested
        where jsonb_typeof(entries.value) = 'object'
    )
    select field, value #>> '{}' from entries where jsonb_typeof(value) not in ('object', 'null')
$$;
