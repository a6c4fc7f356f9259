-- One row is an adjective with a noun in a slice.
create or replace function sentidb.slice_pair_stats(corpus text, slice jsonb, lemma text default null)
returns setof sentidb.pair_stats language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
set plan_cache_mode = force_custom_plan
as $$
declare
    id integer := sentidb_store.corpus_id_of(corpus);
    plan record := sentidb_store.counting_plan(id, slice);
    its_ids integer[] := case when lemma is not null then sentidb_store.words_named(id, array[lemma], null, null) end;
begin
    return query
    with pairs as materialized (
        select * from sentidb_store.slice_pairs(id, slice, its_ids) where sentences_positive + sentences_negative > 0
    ),
    nouns as materialized (
        select
            word_id as noun_id, w.language, w.lemma, n.sentences_positive as positive, n.sentences_negative as negative,
            t.sentences_positive as all_positive, t.sentences_negative as all_negative
        from sentidb_store.planned_words(id, plan.subtract, plan.review_ids, plan.language) as n
        join sentidb_store.words as w using (word_id)
        join sentidb_store.planned_classes(id, plan.subtract, plan.review_ids, plan.language) as t using (language)
        where word_id in (select noun_id from pairs)
    )
    select
        corpus, nouns.language, adjective.lemma, nouns.lemma, sentences_positive, sentences_negative,
        sentidb.cmi(sentences_positive, sentences_negative, positive, negative, all_positive, all_negative),
        sentidb.cmi(sentences_negative, sentences_positive, negative, positive, all_negative, all_positive),
        negated_positive, negated_negative
    from pairs
    join nouns using (noun_id)
    join sentidb_store.words as adjective on adjective.word_id = adjective_id;
end
$$;

comment on function sentidb.slice_pair_stats is 'The rows of pair_stats, as if the corpus held only this slice. With a lemma, only its pairs, which is quicker.';
