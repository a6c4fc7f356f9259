-- p(c|w): one added sentence, split by the prior, keeps every logarithm finite.
create or replace function sentidb.smoothed_share(in_class float8, in_other float8, prior float8)
returns float8 language sql immutable parallel safe
return (in_class + prior) / (in_class + in_other + 1);

comment on function sentidb.smoothed_share is 'A class''s share of two counts, after adding one case split by the prior.';
