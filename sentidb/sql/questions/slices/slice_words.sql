-- One row is a word, counted over a slice.
create or replace function sentidb_store.slice_words(corpus integer, wanted jsonb)
returns setof sentidb_store.word_counts language sql stable parallel safe
as $$
    with plan as (select * from sentidb_store.counting_plan(corpus, wanted))
    select
        corpus, word_id,
        abs(coalesce(running.tf_positive, 0) - coalesce(counted.tf_positive, 0)),
        abs(coalesce(running.tf_negative, 0) - coalesce(counted.tf_negative, 0)),
        abs(coalesce(running.df_positive, 0) - coalesce(counted.df_positive, 0)),
        abs(coalesce(running.df_negative, 0) - coalesce(counted.df_negative, 0)),
        abs(coalesce(running.sentences_positive, 0) - coalesce(counted.sentences_positive, 0)),
        abs(coalesce(running.sentences_negative, 0) - coalesce(counted.sentences_negative, 0)),
        abs(coalesce(running.sentences_other, 0) - coalesce(counted.sentences_other, 0)),
        abs(coalesce(running.negated_positive, 0) - coalesce(counted.negated_positive, 0)),
        abs(coalesce(running.negated_negative, 0) - coalesce(counted.negated_negative, 0))
    from (select * from sentidb_store.word_counts where corpus_id = corpus and (select subtract from plan)) as running
    full join sentidb_store.count_words((select review_ids from plan)) as counted using (word_id)
$$;
