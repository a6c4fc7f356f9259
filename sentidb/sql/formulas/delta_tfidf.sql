-- Gezici et al., Eq. 2-3, on balanced counts.
create or replace function sentidb.delta_tfidf(
    tf_positive float8, tf_negative float8, df float8, documents_positive float8, documents_negative float8
)
returns float8 language sql immutable parallel safe
return (
    ln(sentidb.balanced_count(tf_positive, documents_positive, documents_negative) + 1)
    - ln(sentidb.balanced_count(tf_negative, documents_negative, documents_positive) + 1)
) * sentidb.idf(df, documents_positive + documents_negative);

comment on function sentidb.delta_tfidf is 'Delta tf-idf, with each class scaled to the same number of documents.';
