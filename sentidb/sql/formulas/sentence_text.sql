-- A sentence, or any other span, as it stands in its review.
create or replace function sentidb_store.sentence_text(
    review bigint, title text, body text, in_title boolean, first_char integer, end_char integer
)
returns text language sql stable parallel safe
return case
    when not in_title and end_char > sentidb_store.long_text() then sentidb_store.from_pieces(review, first_char, end_char)
    else substr(case when in_title then title else body end, first_char + 1, end_char - first_char)
end;
