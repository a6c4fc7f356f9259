-- One row is a word of these classes, by default content words, that is in at least one document in so many.
create or replace function sentidb_store.ranked_words(corpus text, wanted jsonb, classes text[], one_in integer)
returns table (
    language_size bigint, language text, lemma text, pos text, log_odds_z float8, pmi_positive float8,
    pmi_negative float8, delta_tfidf float8, df bigint, tf_positive bigint, tf_negative bigint
)
language plpgsql stable set plan_cache_mode = force_custom_plan
as $$
#variable_conflict use_column
declare
    languages text[];
    sizes bigint[];
begin
    select array_agg(language order by size), array_agg(size order by size) into languages, sizes
    from (
        select language, documents_positive + documents_negative as size,
            max(documents_positive + documents_negative) over () as largest
        from sentidb_store.slice_classes(sentidb_store.corpus_id_of(corpus), wanted)
    ) as sized
    -- A few strays in another language make no ranking.
    where size >= least(100, largest / 100.0);

    return query
    select
        size, language, lemma, pos, log_odds_z, pmi_positive, pmi_negative, delta_tfidf, df, tf_positive, tf_negative
    from sentidb.slice_word_stats(ranked_words.corpus, wanted),
        lateral (select sizes[array_position(languages, language)] as size) as sized
    where df >= sizes[1] / one_in and df >= size / one_in
        and case when classes is null then sentidb.is_content_word(pos) else pos = any(classes) end;
end
$$;
