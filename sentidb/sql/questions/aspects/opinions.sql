-- One row is one of the given pairs that praises (1) or criticises (-1) its noun when it is not negated.
-- The evidence is always the whole corpus's, so that slices are judged alike.
create or replace function sentidb_store.opinions(corpus integer, noun_ids integer[], adjective_ids integer[])
returns table (noun_id integer, adjective_id integer, opinion integer)
language sql stable parallel safe
as $$
    with pairs as materialized (select unnest(noun_ids) as noun_id, unnest(adjective_ids) as adjective_id),
    adjectives as materialized (
        select
            word_id as adjective_id, case when lemma ~ '^[0-9]' then 0 else plain.opinion end as fixed,
            sentidb_store.verdict(
                tf_positive - negated_positive, tf_negative - negated_negative, tokens_positive, tokens_negative
            ) as learned
        from sentidb_store.word_counts
        join sentidb_store.words using (word_id)
        join sentidb_store.class_counts using (corpus_id, language)
        left join sentidb_store.plain_adjectives as plain using (language, lemma)
        where corpus_id = corpus and word_id = any(array(select distinct adjective_id from pairs))
    ),
    with_this_noun as materialized (
        -- "high price" against "high quality". The pair must lean further than its noun does anyway.
        select noun_id, adjective_id, sentidb_store.verdict(positive, negative, all_positive, all_negative) as learned
        from sentidb_store.plain_pairs
        where corpus_id = corpus and noun_id = any(array(select distinct noun_id from pairs))
            and positive + negative >= 3
            and sign(positive * all_negative - negative * all_positive)
                = sentidb_store.verdict(positive, negative, noun_positive, noun_negative)
    )
    select noun_id, adjective_id, opinion
    from pairs
    join adjectives using (adjective_id)
    left join with_this_noun using (noun_id, adjective_id),
        coalesce(fixed, nullif(with_this_noun.learned, 0), adjectives.learned) as opinion
    where opinion <> 0
$$;
