-- What a value is ordered by: a version's parts, or else its first number. Null if it has no digit.
create or replace function sentidb_store.numbers_in(value text, is_version boolean)
returns numeric[] language sql immutable parallel safe
return case
    when value !~ '[0-9]' then null
    when is_version then array(select part[1]::numeric from regexp_matches(value, '[0-9]{1,40}', 'g') as part)
    -- A comma before exactly three digits separates thousands, and any other is a decimal comma.
    else array[replace(
        substring(regexp_replace(btrim(value), ',([0-9]{3})(?![0-9])', '\1', 'g') from '(?:^-)?[0-9]{1,40}(?:[.,][0-9]{1,40})?'),
        ',', '.'
    )::numeric]
end;
