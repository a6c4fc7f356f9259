-- One row is a language with its classes' sizes, counted over a slice.
create or replace function sentidb_store.slice_classes(corpus integer, wanted jsonb)
returns setof sentidb_store.class_counts language sql stable parallel safe
as $$
    with plan as (select * from sentidb_store.counting_plan(corpus, wanted))
    select
        corpus, language,
        abs(coalesce(running.tokens_positive, 0) - coalesce(counted.tokens_positive, 0)),
        abs(coalesce(running.tokens_negative, 0) - coalesce(counted.tokens_negative, 0)),
        abs(coalesce(running.tokens_other, 0) - coalesce(counted.tokens_other, 0)),
        abs(coalesce(running.sentences_positive, 0) - coalesce(counted.sentences_positive, 0)),
        abs(coalesce(running.sentences_negative, 0) - coalesce(counted.sentences_negative, 0)),
        abs(coalesce(running.sentences_other, 0) - coalesce(counted.sentences_other, 0)),
        abs(coalesce(running.documents_positive, 0) - coalesce(counted.documents_positive, 0)),
        abs(coalesce(running.documents_negative, 0) - coalesce(counted.documents_negative, 0))
    from (select * from sentidb_store.class_counts where corpus_id = corpus and (select subtract from plan)) as running
    full join sentidb_store.count_classes((select review_ids from plan)) as counted using (language)
$$;
