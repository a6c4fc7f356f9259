-- How far something leans, whatever its frequency: the difference of its two PMIs.
create or replace function sentidb.leaning(positive float8, negative float8, all_positive float8, all_negative float8)
returns float8 language sql immutable parallel safe
return sentidb.pmi(positive, negative, all_positive, all_negative)
    - sentidb.pmi(negative, positive, all_negative, all_positive);

comment on function sentidb.leaning is 'pmi_positive less pmi_negative. 1 is twice as common in positive text, -1 twice as common in negative text.';
