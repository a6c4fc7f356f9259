-- One row is a sentence, with its sums and its kinds (Gezici et al., 4.1.4).
create or replace function sentidb_store.sentence_measures(inputs sentidb_store.feature_inputs)
returns table (
    document integer, sentence integer, words integer,
    polarity_sum float8, strength_sum float8, delta_tfidf float8, weighted_polarity float8,
    exclamation_marks integer, question_marks integer, positive_smileys integer, negative_smileys integer,
    polarity float8, purity float8, subjective boolean, pure boolean, irrealis boolean
)
language sql stable parallel safe security definer
set search_path = pg_catalog, pg_temp
-- The planner cannot see how long the arrays are.
set plan_cache_mode = force_generic_plan set enable_nestloop = off set enable_mergejoin = off
set enable_sort = off set jit = off set work_mem = '128MB'
as $$
    with sums as (
        select
            document, sentence, count(*) filter (where content) as words,
            sum(polarity) as polarity_sum, sum(abs(polarity)) as strength_sum,
            sum(delta_tfidf) as delta_tfidf, sum(delta_tfidf * polarity) as weighted_polarity,
            sum(exclamation_marks) as exclamation_marks, sum(question_marks) as question_marks,
            count(*) filter (where smiley = 1) as positive_smileys,
            count(*) filter (where smiley = -1) as negative_smileys,
            bool_or(irrealis) as irrealis
        from sentidb_store.weighted_tokens(inputs)
        group by document, sentence
    )
    select
        document, sentence, words, polarity_sum, strength_sum, delta_tfidf, weighted_polarity,
        exclamation_marks, question_marks, positive_smileys, negative_smileys,
        sentidb_store.ratio(polarity_sum, words),
        sentidb_store.ratio(polarity_sum, strength_sum),
        strength_sum > 0 or positive_smileys + negative_smileys > 0,
        -- A purity of exactly 0.8 must not depend on the order in which floats were added.
        abs(sentidb_store.ratio(polarity_sum, strength_sum)) >= 0.8 - 1e-9,
        irrealis
    from sums
$$;
