-- p(c): a class's share of the two. Null where either is empty, which makes every score null.
create or replace function sentidb.class_share(in_class float8, in_other float8)
returns float8 language sql immutable parallel safe
return nullif(in_class, 0) / (in_class + nullif(in_other, 0));

comment on function sentidb.class_share is 'A class''s share of two counts; null where either is 0.';
