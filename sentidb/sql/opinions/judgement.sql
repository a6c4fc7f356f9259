-- A corpus's polarities and topics for these reviews (null: all), as arrays in which `judge` needs no join.
-- The first four are a table of steps: from each key up to the next, the other three hold.
create or replace function sentidb_store.judgement(
    corpus integer, review_ids bigint[],
    out keys bigint[], out polarities real[], out expression_ids integer[], out wording_topics integer[],
    out topical_wordings integer[], out aspect_topics integer[]
)
language plpgsql stable parallel safe
set jit = off set work_mem = '64MB' set plan_cache_mode = force_custom_plan
set enable_mergejoin = off set enable_seqscan = on set enable_sort = on
as $$
declare
    -- For a few reviews it is quicker to judge only the wordings that they have.
    used integer[] := case when cardinality(review_ids) <= 5000 then array(
        select distinct unnest(wording_ids) from sentidb_store.review_opinions where review_id = any(review_ids)
    ) end;
begin
    with pairs as materialized (
        select * from sentidb_store.taught_pairs where corpus_id = corpus and (used is null or wording_id = any(used))
    ),
    in_topics as materialized (select * from sentidb_store.topic_wordings(corpus)),
    by_noun as (
        select distinct wording_id, noun_id + step as noun_id
        from (select wording_id, noun_id from pairs union all select wording_id, noun_id from in_topics) as special,
            generate_series(0, 1) as step
        where noun_id <> 0
    ),
    wordings as materialized (
        select wording_id, expression_id, hundredths, owned, learned, coalesce(topic_id, 0) as topic_id
        from sentidb_store.wordings
        left join (select * from sentidb_store.taught_wordings where corpus_id = corpus) as taught using (wording_id)
        left join (select * from in_topics where noun_id = 0) as t using (wording_id)
        where used is null or wording_id = any(used)
    ),
    steps as (
        select
            wording_id::bigint << 32 as key, sentidb_store.polarity_of(hundredths, owned, null, learned) as polarity,
            expression_id, topic_id
        from wordings
        union all
        select
            (wording_id::bigint << 32) + noun_id, sentidb_store.polarity_of(hundredths, owned, with_noun, learned),
            expression_id, coalesce(in_topics.topic_id, w.topic_id)
        from by_noun
        join wordings as w using (wording_id)
        left join pairs using (wording_id, noun_id)
        left join in_topics using (wording_id, noun_id)
        order by key
    )
    select
        array_agg(key), array_agg(polarity::real), array_agg(expression_id),
        case when exists (select from in_topics) then array_agg(topic_id) end,
        array(select distinct wording_id from in_topics), sentidb_store.topic_table(corpus)
    into keys, polarities, expression_ids, wording_topics, topical_wordings, aspect_topics
    from steps;
end
$$;
