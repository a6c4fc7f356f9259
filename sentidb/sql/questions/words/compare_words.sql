-- One row is a word, with how often two slices use it. Every sentence counts, whatever its label.
create or replace function sentidb.compare_words(
    corpus text, a jsonb, b jsonb default null, min_sentences integer default 3
)
returns table (
    language text, lemma text, pos text, sentences_a bigint, sentences_b bigint,
    per_thousand_a float8, per_thousand_b float8, z float8, g2 float8
)
language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
set plan_cache_mode = force_custom_plan set enable_nestloop = off set enable_mergejoin = off
as $$
#variable_conflict use_column
declare
    id integer := sentidb_store.corpus_id_of(corpus);
    x record := sentidb_store.counting_plan(id, a);
    -- The rest of the corpus is the whole less `a`, so nothing more need be counted.
    is_rest boolean := b is null and a -> 'sample' is null;
    y record := sentidb_store.counting_plan(
        id, case when is_rest then sentidb.slice(language => x.language) else coalesce(b, sentidb.rest_of(a)) end
    );
begin
    return query
    -- Materialized, since the planner inlines the formulas only on plain columns.
    with uses as materialized (
        select word_id, coalesce(in_a, 0) as in_a, coalesce(in_y, 0) - is_rest::integer * coalesce(in_a, 0) as in_b
        from (
            select word_id, sentences_positive + sentences_negative + sentences_other as in_a
            from sentidb_store.planned_words(id, x.subtract, x.review_ids, x.language)
        ) as one
        full join (
            select word_id, sentences_positive + sentences_negative + sentences_other as in_y
            from sentidb_store.planned_words(id, y.subtract, y.review_ids, y.language)
            where not is_rest or sentences_positive + sentences_negative + sentences_other >= min_sentences
        ) as other using (word_id)
    ),
    totals as materialized (
        select language, all_a, all_y - is_rest::integer * all_a as all_b
        from (
            select language, sentences_positive + sentences_negative + sentences_other as all_a
            from sentidb_store.planned_classes(id, x.subtract, x.review_ids, x.language)
        ) as one
        join (
            select language, sentences_positive + sentences_negative + sentences_other as all_y
            from sentidb_store.planned_classes(id, y.subtract, y.review_ids, y.language)
        ) as other using (language)
    )
    select
        language, lemma, pos, in_a, in_b, 1000 * in_a::float8 / all_a, 1000 * in_b::float8 / all_b,
        sentidb.log_odds_z(in_a, in_b, all_a, all_b), sentidb.g_squared(in_a, in_b, all_a, all_b)
    from uses
    join sentidb_store.words using (word_id)
    join totals using (language)
    where in_a + in_b >= greatest(min_sentences, 1) and all_a > 0 and all_b > 0;
end
$$;

comment on function sentidb.compare_words is 'Each word''s share of the sentences of slices a and b, with log-odds z (above 0: typical of a) and G². Without b, a is compared with the rest of the corpus.';
