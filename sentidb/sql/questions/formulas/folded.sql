-- A value as slices compare it. In some locales `lower` knows only ASCII.
create or replace function sentidb.folded(value text)
returns text language sql immutable parallel safe
return btrim(
    case when octet_length(value) = length(value) then lower(value)
        else translate(lower(normalize(value)), 'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ', 'àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ')
    end,
    E' \t\r\n\u00a0'
);

comment on function sentidb.folded is 'A text without padding and in lower case, as slices compare items and the values of fields.';
