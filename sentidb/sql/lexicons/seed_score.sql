-- Gezici et al., 4.1.2. Their Eq. 3 gives none of the seed words in their Table 3; without the logarithms it does.
create or replace function sentidb_store.seed_score(
    tf_positive float8, tf_negative float8, df float8, documents_positive float8, documents_negative float8
)
returns float8 language sql immutable parallel safe
return (
    sentidb.balanced_count(tf_positive, documents_positive, documents_negative)
    - sentidb.balanced_count(tf_negative, documents_negative, documents_positive)
) * sentidb.idf(df, documents_positive + documents_negative);
