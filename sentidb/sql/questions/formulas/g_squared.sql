-- Dunning's log-likelihood ratio over the four cells of a two-by-two table.
create or replace function sentidb.g_squared(count_a float8, count_b float8, total_a float8, total_b float8)
returns float8 language sql immutable parallel safe
return abs(2 * (
    sentidb.log_likelihood(count_a, total_a) + sentidb.log_likelihood(count_b, total_b)
    - sentidb.log_likelihood(count_a + count_b, total_a + total_b)
));

comment on function sentidb.g_squared is 'G² for the difference between two shares. Above 3.84 is significant at 5%. Null where a total is 0.';
