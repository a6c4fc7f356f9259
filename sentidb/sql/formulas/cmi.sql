-- The pointwise term of Saad and Mathiak, Eq. 2-3. The first two counts are sentences that also meet the condition.
create or replace function sentidb.cmi(
    in_class float8, in_other float8,
    given_in_class float8, given_in_other float8,
    class_total float8, other_total float8
)
returns float8 language sql immutable parallel safe
return sentidb.information(
    in_class, in_other,
    sentidb.smoothed_share(given_in_class, given_in_other, sentidb.class_share(class_total, other_total))
);

comment on function sentidb.cmi is 'Mutual information with a class given a condition, in bits, from counts of sentences.';
