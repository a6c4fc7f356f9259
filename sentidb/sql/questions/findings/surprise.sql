-- Minus the logarithm of a bound on the chance that a share rises so far by accident. `unsteadiness` is the squared
-- coefficient of variation of the true share from place to place, which widens what a binomial allows.
create or replace function sentidb_store.surprise(
    hits float8, total float8, hits_before float8, total_before float8, unsteadiness float8
)
returns float8 language sql immutable parallel safe
return case when hits * total_before > hits_before * total then
    sentidb.g_squared(hits, hits_before, total, total_before) / 2
        / (1 + unsteadiness * total * hits_before / total_before * (1 - hits_before / total_before))
else 0 end;
