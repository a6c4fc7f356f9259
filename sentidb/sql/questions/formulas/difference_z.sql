-- The signed root of G², with Williams's correction, without which a handful of cases looks significant.
create or replace function sentidb.difference_z(count_a float8, count_b float8, total_a float8, total_b float8)
returns float8 language sql immutable parallel safe
return case when count_a <= total_a and count_b <= total_b then sign(count_a * total_b - count_b * total_a) * sqrt(
    sentidb.g_squared(count_a, count_b, total_a, total_b) / coalesce(
        1 + ((total_a + total_b) ^ 2 / nullif(total_a * total_b, 0) - 1)
            * ((total_a + total_b) ^ 2 / nullif((count_a + count_b) * (total_a + total_b - count_a - count_b), 0) - 1)
            / (6 * nullif(total_a + total_b, 0)),
        1
    )
) end;

comment on function sentidb.difference_z is 'z-score of the difference between two shares, fit for small counts. Above 0, a''s share is the larger.';
