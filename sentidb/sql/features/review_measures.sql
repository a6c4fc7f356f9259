-- One row is a document, with the 24 features of Gezici et al. in the order of their Table 2.
-- `pruned_to` keeps only one kind of sentence, and `weighted_to` counts one kind twice in the average polarity.
create or replace function sentidb_store.review_measures(
    inputs sentidb_store.feature_inputs, pruned_to text default null, weighted_to text default null
)
returns table (
    document integer,
    average_polarity float8, purity float8, subjectivity integer,
    total_delta_tfidf float8, weighted_polarity float8,
    seed_frequency float8, seed_polarity float8, seed_polarity_stdev float8,
    exclamation_marks integer, question_marks integer, positive_smileys integer, negative_smileys integer,
    first_polarity float8, last_polarity float8, first_purity float8, last_purity float8,
    first_delta_tfidf float8, first_weighted_polarity float8, last_delta_tfidf float8, last_weighted_polarity float8,
    sentences integer, subjective_polarity float8, pure_polarity float8, non_irrealis_polarity float8
)
language sql stable parallel safe security definer rows 1
set search_path = pg_catalog, pg_temp
-- The planner cannot see how long the arrays are.
set plan_cache_mode = force_generic_plan set enable_nestloop = off set enable_mergejoin = off
set enable_sort = off set jit = off set work_mem = '128MB'
as $$
    with kinds as (
        select *, array[
            case when subjective then 'subjective' end, case when pure then 'pure' end,
            case when not irrealis then 'non-irrealis' end
        ] as kinds
        from sentidb_store.sentence_measures(inputs)
    ),
    kept as (
        select *, case when weighted_to = any(kinds) then 2 else 1 end as weight
        from kinds where pruned_to is null or pruned_to = any(kinds)
    ),
    totals as (
        select
            document, min(sentence) as first, max(sentence) as last, count(*) as sentences, sum(words) as words,
            sentidb_store.ratio(sum(weight * polarity_sum), sum(weight * words)) as average_polarity,
            sentidb_store.ratio(sum(polarity_sum), sum(strength_sum)) as purity,
            bool_or(subjective)::integer as subjectivity,
            sentidb_store.ratio(sum(weighted_polarity), sum(words)) as weighted_polarity,
            sum(exclamation_marks) as exclamation_marks, sum(question_marks) as question_marks,
            sum(positive_smileys) as positive_smileys, sum(negative_smileys) as negative_smileys,
            sentidb_store.ratio(sum(polarity_sum) filter (where subjective), sum(words) filter (where subjective))
                as subjective_polarity,
            sentidb_store.ratio(sum(polarity_sum) filter (where pure), sum(words) filter (where pure))
                as pure_polarity,
            sentidb_store.ratio(sum(polarity_sum) filter (where not irrealis), sum(words) filter (where not irrealis))
                as non_irrealis_polarity
        from kept
        group by document
    ),
    distinct_words as (
        select document, min(polarity) as polarity, min(delta_tfidf) as delta_tfidf, seed
        from sentidb_store.weighted_tokens(inputs)
        where (delta_tfidf <> 0 or seed)
            and (pruned_to is null or (document, sentence) in (select document, sentence from kept))
        group by document, word_id, seed
    ),
    vocabulary as (
        select
            document, sum(delta_tfidf) as delta_tfidf, count(*) filter (where seed) as seeds,
            avg(polarity) filter (where seed) as seed_polarity,
            stddev_pop(polarity) filter (where seed) as seed_polarity_stdev
        from distinct_words
        group by document
    )
    select
        t.document,
        t.average_polarity, t.purity, t.subjectivity,
        coalesce(v.delta_tfidf, 0), t.weighted_polarity,
        sentidb_store.ratio(v.seeds, t.words), coalesce(v.seed_polarity, 0), coalesce(v.seed_polarity_stdev, 0),
        t.exclamation_marks, t.question_marks, t.positive_smileys, t.negative_smileys,
        first.polarity, last.polarity, first.purity, last.purity,
        first.delta_tfidf, first.weighted_polarity, last.delta_tfidf, last.weighted_polarity,
        t.sentences, t.subjective_polarity, t.pure_polarity, t.non_irrealis_polarity
    from totals as t
    left join vocabulary as v using (document)
    join kept as first on first.document = t.document and first.sentence = t.first
    join kept as last on last.document = t.document and last.sentence = t.last
$$;
