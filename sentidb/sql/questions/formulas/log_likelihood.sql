-- The binomial log likelihood at its maximum, with 0 ln 0 taken as 0.
create or replace function sentidb.log_likelihood(hits float8, total float8)
returns float8 language sql immutable parallel safe
return hits * ln(greatest(hits, 1e-300) / nullif(total, 0))
    + (total - hits) * ln(greatest(total - hits, 1e-300) / nullif(total, 0));

comment on function sentidb.log_likelihood is 'Log likelihood of so many hits in a total, at the share that they show.';
