-- Saad and Mathiak, Eq. 1. All counts are sentences.
create or replace function sentidb.pmi(in_class float8, in_other float8, class_total float8, other_total float8)
returns float8 language sql immutable parallel safe
return sentidb.information(in_class, in_other, sentidb.class_share(class_total, other_total));

comment on function sentidb.pmi is 'Pointwise mutual information with a class, in bits, from counts of sentences.';
