-- One row is an adjective with a noun, counted over a slice. With `word_ids`, only the pairs that have one of them.
create or replace function sentidb_store.slice_pairs(corpus integer, wanted jsonb, word_ids integer[] default null)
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
    from (
        select * from sentidb_store.pair_counts
        where corpus_id = corpus and (select subtract from plan)
            and (word_ids is null or noun_id = any(word_ids) or adjective_id = any(word_ids))
            and (wanted ->> 'language' is null or noun_id in (
                select word_id from sentidb_store.words where language = wanted ->> 'language'
            ))
    ) as running
    full join sentidb_store.count_pairs((select review_ids from plan), word_ids) as counted using (noun_id, adjective_id)
$$;
