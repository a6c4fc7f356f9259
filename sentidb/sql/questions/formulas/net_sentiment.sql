-- From -1, where every opinion is a criticism, to 1.
create or replace function sentidb.net_sentiment(praised float8, criticised float8)
returns float8 language sql immutable parallel safe
return (praised - criticised) / nullif(praised + criticised, 0);

comment on function sentidb.net_sentiment is 'Praise less criticism, as a share of both. Null where there is neither.';
