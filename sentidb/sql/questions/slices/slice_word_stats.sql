-- One row is a lemma and word class in a slice.
create or replace function sentidb.slice_word_stats(corpus text, slice jsonb)
returns setof sentidb.word_stats
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select
        corpus, language, lemma, pos, tf_positive, tf_negative, df, n.sentences_positive, n.sentences_negative,
        sentidb.pmi(n.sentences_positive, n.sentences_negative, t.sentences_positive, t.sentences_negative),
        sentidb.pmi(n.sentences_negative, n.sentences_positive, t.sentences_negative, t.sentences_positive),
        sentidb.delta_tfidf(tf_positive, tf_negative, df, documents_positive, documents_negative),
        sentidb.log_odds_z(tf_positive, tf_negative, tokens_positive, tokens_negative),
        df_positive, df_negative, negated_positive, negated_negative
    from sentidb_store.slice_words(sentidb_store.corpus_id_of(corpus), slice) as n
    join sentidb_store.words using (word_id)
    join sentidb_store.slice_classes(sentidb_store.corpus_id_of(corpus), slice) as t using (language),
        lateral (select df_positive + df_negative as df) as both_classes
    where df > 0
$$;

comment on function sentidb.slice_word_stats is 'The rows of word_stats, as if the corpus held only this slice.';
