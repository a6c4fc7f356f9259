-- One row is a token, with what it adds to the features. Only content words have weights.
create or replace function sentidb_store.weighted_tokens(inputs sentidb_store.feature_inputs)
returns table (
    document integer, sentence integer, word_id integer, content boolean, polarity float8, delta_tfidf float8,
    seed boolean, exclamation_marks integer, question_marks integer, smiley integer, irrealis boolean
)
language sql stable parallel safe
as $$
    with terms as materialized (
        select
            term_id, word_id, sentidb.is_content_word(pos) as content, polarity, delta_tfidf, seed,
            case when pos = 'PUNCT' then length(form) - length(replace(form, '!', '')) else 0 end as exclamation_marks,
            case when pos = 'PUNCT' then length(form) - length(replace(form, '?', '')) else 0 end as question_marks,
            case tag when 'SMILEY_POSITIVE' then 1 when 'SMILEY_NEGATIVE' then -1 else 0 end as smiley,
            -- Lemmas may drop the mood, so the form decides.
            pos <> 'NOUN' and replace(lower(form), '’', '''') in (
                select word from sentidb_store.language_words where list = 'irrealis'
            ) as irrealis
        from unnest(
            inputs.term_ids, inputs.word_ids, inputs.polarities, inputs.delta_tfidfs, inputs.seeds,
            inputs.forms, inputs.lemmas, inputs.word_classes, inputs.tags
        ) as term (term_id, word_id, polarity, delta_tfidf, seed, form, lemma, pos, tag)
    ),
    tokens as (
        select
            unnest(inputs.token_documents) as document, unnest(inputs.token_sentences) as sentence,
            unnest(inputs.token_terms) as term_id
    )
    select
        document, sentence, word_id, content, polarity, delta_tfidf, seed,
        exclamation_marks, question_marks, smiley, irrealis
    from tokens
    join terms using (term_id)
$$;
