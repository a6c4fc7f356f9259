-- A misspelt name is an error, since an empty answer would look like a finding. It names the nearest known ones.
create or replace function sentidb_store.not_found(fault text, given text, known text[])
returns text language plpgsql volatile parallel safe
as $$
declare
    sought text := ' ' || left(sentidb.folded(given), 60) || ' ';
    pieces text[] := array(select substr(sought, place, 2) from generate_series(1, length(sought) - 1) as place);
    nearest text;
begin
    with padded as materialized (
        select name, ' ' || left(sentidb.folded(name), 200) || ' ' as text from unnest(known) as name where name <> ''
    )
    select string_agg(format('"%s"', left(btrim(name), 80)), ', ') into nearest
    from (
        select name from padded
        -- Dice's coefficient over pairs of letters.
        order by
            (select count(*) from unnest(pieces) as piece where strpos(text, piece) > 0)::float8
                / (length(sought) + length(text)) desc,
            name
        limit 5
    ) as best;
    raise '% %', fault, coalesce('The nearest: ' || nearest || '.', 'The corpus has none.') using errcode = 'no_data_found';
end
$$;
