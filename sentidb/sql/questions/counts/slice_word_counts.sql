-- One row is a lemma and word class in a slice's positive and negative text, beside the size of that text.
create or replace function sentidb.slice_word_counts(corpus text, slice jsonb)
returns table (
    language text, lemma text, pos text, tf_positive bigint, tf_negative bigint, df_positive bigint, df_negative bigint,
    sentences_positive bigint, sentences_negative bigint, negated_positive bigint, negated_negative bigint,
    all_tokens_positive bigint, all_tokens_negative bigint, all_sentences_positive bigint, all_sentences_negative bigint,
    all_documents_positive bigint, all_documents_negative bigint
)
language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
set plan_cache_mode = force_custom_plan
as $$
declare
    id integer := sentidb_store.corpus_id_of(corpus);
    plan record := sentidb_store.counting_plan(id, slice);
begin
    return query
    with totals as materialized (
        select * from sentidb_store.planned_classes(id, plan.subtract, plan.review_ids, plan.language)
    ),
    counted as materialized (
        select * from sentidb_store.planned_words(id, plan.subtract, plan.review_ids, plan.language) as n
        where n.df_positive + n.df_negative > 0
    ),
    -- One walk through the index is several times as quick as a lookup for each word. A full join is never a loop.
    named as materialized (
        select w.word_id, w.language, w.lemma, w.pos
        from sentidb_store.words as w where w.word_id = any(array(select word_id from counted))
    )
    select
        w.language, w.lemma, w.pos, n.tf_positive, n.tf_negative, n.df_positive, n.df_negative,
        n.sentences_positive, n.sentences_negative, n.negated_positive, n.negated_negative,
        t.tokens_positive, t.tokens_negative, t.sentences_positive, t.sentences_negative,
        t.documents_positive, t.documents_negative
    from counted as n
    full join named as w using (word_id)
    left join totals as t on t.language = w.language;
end
$$;

comment on function sentidb.slice_word_counts is 'The counts from which slice_word_stats is computed. The columns that start with all_ are the language''s totals in the slice.';
