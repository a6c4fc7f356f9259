-- A sentence as it stands in its review.
create or replace function sentidb_store.sentence_text(
    title text, body text, in_title boolean, first_char integer, end_char integer
)
returns text language sql immutable parallel safe
return substr(case when in_title then title else body end, first_char + 1, end_char - first_char);
