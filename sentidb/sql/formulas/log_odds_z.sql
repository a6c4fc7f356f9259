-- The log odds ratio over its standard error, so that a rare word needs more evidence.
-- No formula may fail on counts that cannot be. PostgreSQL may compute a score before the join that pairs a word with
-- its own language's totals.
create or replace function sentidb.log_odds_z(tf_a float8, tf_b float8, tokens_a float8, tokens_b float8)
returns float8 language sql immutable parallel safe
return case when tf_a <= tokens_a and tf_b <= tokens_b then ln(
    (tf_a + sentidb.class_share(tokens_a, tokens_b)) / (tokens_a - tf_a + sentidb.class_share(tokens_a, tokens_b))
    * (tokens_b - tf_b + sentidb.class_share(tokens_b, tokens_a)) / (tf_b + sentidb.class_share(tokens_b, tokens_a))
) / sqrt(
    1 / (tf_a + sentidb.class_share(tokens_a, tokens_b)) + 1 / (tf_b + sentidb.class_share(tokens_b, tokens_a))
) end;

comment on function sentidb.log_odds_z is 'z-score of the log odds ratio of a word between two bodies of text.';
