-- Bits that a match adds to what the prior says about a class: the core of both PMI and CMI.
create or replace function sentidb.information(in_class float8, in_other float8, prior float8)
returns float8 language sql immutable parallel safe
return ln(sentidb.smoothed_share(in_class, in_other, prior) / prior) / ln(2::float8);

comment on function sentidb.information is 'log2 of the smoothed share over the prior.';
