-- One row is a word, with how often two slices use it. Every sentence counts, whatever its label.
create or replace function sentidb.compare_words(
    corpus text, a jsonb, b jsonb default null, min_sentences integer default 3
)
returns table (
    language text, lemma text, pos text, sentences_a bigint, sentences_b bigint,
    per_thousand_a float8, per_thousand_b float8, z float8, g2 float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with sides (is_a, slice) as (values (true, a), (false, coalesce(b, sentidb.rest_of(a)))),
    uses as (
        select
            word_id,
            coalesce(max(sentences_positive + sentences_negative + sentences_other) filter (where is_a), 0) as in_a,
            coalesce(max(sentences_positive + sentences_negative + sentences_other) filter (where not is_a), 0) as in_b
        from sides, sentidb_store.slice_words(sentidb_store.corpus_id_of(corpus), slice)
        group by word_id
    ),
    totals as materialized (
        select
            language,
            max(sentences_positive + sentences_negative + sentences_other) filter (where is_a) as all_a,
            max(sentences_positive + sentences_negative + sentences_other) filter (where not is_a) as all_b
        from sides, sentidb_store.slice_classes(sentidb_store.corpus_id_of(corpus), slice)
        group by language
    )
    select
        language, lemma, pos, in_a, in_b, 1000 * in_a::float8 / all_a, 1000 * in_b::float8 / all_b,
        sentidb.log_odds_z(in_a, in_b, all_a, all_b), sentidb.g_squared(in_a, in_b, all_a, all_b)
    from uses
    join sentidb_store.words using (word_id)
    join totals using (language)
    where in_a + in_b >= greatest(min_sentences, 1) and all_a > 0 and all_b > 0
$$;

comment on function sentidb.compare_words is 'Each word''s share of the sentences of slices a and b, with log-odds z (above 0: typical of a) and G². Without b, a is compared with the rest of the corpus.';
