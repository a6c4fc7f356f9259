-- Inverse document frequency.
create or replace function sentidb.idf(df float8, documents float8)
returns float8 language sql immutable parallel safe
return ln(nullif(documents, 0) / nullif(df, 0));

comment on function sentidb.idf is 'ln(documents / df); null where either is 0.';
