-- One row is a lemma and word class in a slice. The planner inlines this, and scores only the rows that a query keeps.
create or replace function sentidb.slice_word_stats(corpus text, slice jsonb)
returns setof sentidb.word_stats language sql stable
as $$
    with whole as not materialized (
        -- An unknown corpus goes to the second branch, which says so.
        select coalesce(slice, '{}') - '{sample, language}'::text[] = '{}'
            and exists (select from sentidb.word_stats as s where s.corpus = $1) as is_whole
    )
    select * from sentidb.word_stats as s
    where (select is_whole from whole) and s.corpus = $1 and (slice ->> 'language' is null or language = slice ->> 'language')
    union all
    select
        corpus, language, lemma, pos, tf_positive, tf_negative, df_positive + df_negative,
        sentences_positive, sentences_negative,
        sentidb.pmi(sentences_positive, sentences_negative, all_sentences_positive, all_sentences_negative),
        sentidb.pmi(sentences_negative, sentences_positive, all_sentences_negative, all_sentences_positive),
        sentidb.delta_tfidf(
            tf_positive, tf_negative, df_positive + df_negative, all_documents_positive, all_documents_negative
        ),
        sentidb.log_odds_z(tf_positive, tf_negative, all_tokens_positive, all_tokens_negative),
        df_positive, df_negative, negated_positive, negated_negative
    from sentidb.slice_word_counts(corpus, slice)
    where not (select is_whole from whole)
$$;

comment on function sentidb.slice_word_stats is 'The rows of word_stats, as if the corpus held only this slice.';
