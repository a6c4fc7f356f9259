-- One row is an adjective with a noun, counted over a slice.
create or replace function sentidb_store.slice_pairs(corpus integer, wanted jsonb)
returns setof sentidb_store.pair_counts language sql stable parallel safe
as $$
    with plan as (select * from sentidb_store.counting_plan(corpus, wanted))
    select
        corpus, noun_id, adjective_id,
        abs(coalesce(running.sentences_positive, 0) - coalesce(counted.sentences_positive, 0)),
        abs(coalesce(running.sentences_negative, 0) - coalesce(counted.sentences_negative, 0)),
        abs(coalesce(running.sentences_other, 0) - coalesce(counted.sentences_other, 0)),
        abs(coalesce(running.negated_positive, 0) - coalesce(counted.negated_positive, 0)),
        abs(coalesce(running.negated_negative, 0) - coalesce(counted.negated_negative, 0)),
        abs(coalesce(running.negated_other, 0) - coalesce(counted.negated_other, 0))
    from (select * from sentidb_store.pair_counts where corpus_id = corpus and (select subtract from plan)) as running
    full join sentidb_store.count_pairs((select review_ids from plan)) as counted using (noun_id, adjective_id)
$$;
