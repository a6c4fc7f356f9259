-- Minus the logarithm of the chance that a share lies so far above another by accident: the saddlepoint form of
-- Fisher's exact test. `unsteadiness` is the squared coefficient of variation of the true share from place to place,
-- which widens what a binomial allows.
create or replace function sentidb_store.surprise(
    hits float8, total float8, other_hits float8, other_total float8, unsteadiness float8
)
returns float8 language sql immutable parallel safe
return case when hits * other_total > other_hits * total then least(
    700,
    sentidb.g_squared(hits, other_hits, total, other_total) / 2
        / (1 + unsteadiness * total * other_hits / other_total * (1 - other_hits / other_total))
    + ln(greatest(1, sqrt(2 * pi() * hits * other_hits / (hits + other_hits) * (1 - hits / total))
        * (1 - other_hits * total / (hits * other_total))))
) else 0 end;
