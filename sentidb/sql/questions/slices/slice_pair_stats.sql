-- One row is an adjective with a noun in a slice.
create or replace function sentidb.slice_pair_stats(corpus text, slice jsonb)
returns setof sentidb.pair_stats
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with nouns as materialized (
        select
            word_id as noun_id, language, lemma, n.sentences_positive as positive, n.sentences_negative as negative,
            t.sentences_positive as all_positive, t.sentences_negative as all_negative
        from sentidb_store.slice_words(sentidb_store.corpus_id_of(corpus), slice) as n
        join sentidb_store.words using (word_id)
        join sentidb_store.slice_classes(sentidb_store.corpus_id_of(corpus), slice) as t using (language)
    )
    select
        corpus, nouns.language, adjective.lemma, nouns.lemma, sentences_positive, sentences_negative,
        sentidb.cmi(sentences_positive, sentences_negative, positive, negative, all_positive, all_negative),
        sentidb.cmi(sentences_negative, sentences_positive, negative, positive, all_negative, all_positive),
        negated_positive, negated_negative
    from sentidb_store.slice_pairs(sentidb_store.corpus_id_of(corpus), slice)
    join nouns using (noun_id)
    join sentidb_store.words as adjective on adjective.word_id = adjective_id
    where sentences_positive + sentences_negative > 0
$$;

comment on function sentidb.slice_pair_stats is 'The rows of pair_stats, as if the corpus held only this slice.';
