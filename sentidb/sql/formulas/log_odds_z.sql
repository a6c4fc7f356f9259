-- The log odds ratio over its standard error, so that a rare word needs more evidence.
create or replace function sentidb.log_odds_z(tf_a float8, tf_b float8, tokens_a float8, tokens_b float8)
returns float8 language sql immutable parallel safe
return ln(
    (tf_a + sentidb.class_share(tokens_a, tokens_b)) / (tokens_a - tf_a + sentidb.class_share(tokens_a, tokens_b))
    * (tokens_b - tf_b + sentidb.class_share(tokens_b, tokens_a)) / (tf_b + sentidb.class_share(tokens_b, tokens_a))
) / sqrt(
    1 / (tf_a + sentidb.class_share(tokens_a, tokens_b)) + 1 / (tf_b + sentidb.class_share(tokens_b, tokens_a))
);

comment on function sentidb.log_odds_z is 'z-score of the log odds ratio of a word between two bodies of text.';
