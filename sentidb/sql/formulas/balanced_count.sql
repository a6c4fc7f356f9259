-- A count as it would be if both classes had equally many documents. Most dumps are about 80% positive.
create or replace function sentidb.balanced_count(tf float8, class_documents float8, other_documents float8)
returns float8 language sql immutable parallel safe
return tf / (2 * sentidb.class_share(class_documents, other_documents));

comment on function sentidb.balanced_count is 'A class''s count, scaled as if the two classes were of one size.';
