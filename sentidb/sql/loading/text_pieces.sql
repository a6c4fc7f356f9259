-- To find a character, PostgreSQL reads all before it. Texts longer than this are therefore kept in pieces too.
create or replace function sentidb_store.long_text()
returns integer language sql immutable parallel safe
return 8000;

-- One row is 1,000 characters of one of these reviews, if it is long.
create or replace function sentidb_store.pieces_of(review_ids bigint[])
returns table (review_id bigint, piece_no integer, text text)
language sql stable parallel safe
as $$
    select r.review_id, piece.*
    from sentidb_store.reviews as r, lateral (
        select (place - 1)::integer / 1000, string_agg(letter, '' order by place)
        from string_to_table(r.text, null) with ordinality as letters (letter, place)
        group by 1
    ) as piece
    where r.review_id = any(review_ids) and octet_length(r.text) > sentidb_store.long_text()
$$;

create or replace function sentidb_store.from_pieces(review bigint, first_char integer, end_char integer)
returns text language plpgsql stable parallel safe security definer set search_path = pg_catalog, pg_temp
as $$
begin
    return (
        select substr(string_agg(text, '' order by piece_no), first_char % 1000 + 1, end_char - first_char)
        from sentidb_store.text_pieces
        where review_id = review and piece_no between first_char / 1000 and end_char / 1000
    );
end
$$;
