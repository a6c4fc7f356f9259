-- One row is one of the given pairs that praises (1) or criticises (-1) its noun when it is not negated.
-- The evidence is always the whole corpus's, so that slices are judged alike.
create or replace function sentidb_store.opinions(corpus integer, noun_ids integer[], adjective_ids integer[])
returns table (noun_id integer, adjective_id integer, opinion integer)
language sql stable parallel safe
-- The planner expects a handful of rows from arrays, and would join thousands in loops.
set enable_nestloop = off
as $$
    with pairs as materialized (select unnest(noun_ids) as noun_id, unnest(adjective_ids) as adjective_id),
    adjectives as materialized (
        select
            word_id as adjective_id,
            coalesce(sign(overridden.polarity)::integer, plain.opinion, case when lemma ~ '^[0-9]' then 0 end) as fixed,
            sentidb_store.verdict(
                tf_positive - negated_positive, tf_negative - negated_negative, tokens_positive, tokens_negative
            ) as learned
        from sentidb_store.word_counts
        join sentidb_store.words using (word_id)
        join sentidb_store.class_counts using (corpus_id, language)
        left join sentidb_store.plain_adjectives as plain using (language, lemma)
        left join sentidb_store.lexicon_overrides as overridden using (corpus_id, word_id)
        where corpus_id = corpus and word_id = any(array(select distinct adjective_id from pairs))
    ),
    with_this_noun as materialized (
        -- "high price" against "high quality". The pair must lean further than its noun does anyway.
        select
            noun_id, adjective_id,
            sentidb_store.verdict(positive, negative, all_positive, all_negative, case when small_corpus then 2 else 6.63 end)
                as learned
        from sentidb_store.plain_pairs
        where corpus_id = corpus and noun_id = any(array(select distinct noun_id from pairs))
            and positive + negative >= 3 and adjective_id in (select adjective_id from adjectives where fixed is null)
            and (small_corpus or sign(positive * all_negative - negative * all_positive)
                = sentidb_store.verdict(positive, negative, noun_positive, noun_negative, 3.84))
    )
    select noun_id, adjective_id, opinion
    from pairs
    join adjectives using (adjective_id)
    left join with_this_noun using (noun_id, adjective_id),
        coalesce(fixed, nullif(with_this_noun.learned, 0), adjectives.learned) as opinion
    where opinion <> 0
$$;
