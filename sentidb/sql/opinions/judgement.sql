-- A corpus's polarities and topics as arrays, in which `judge` looks up millions of opinions without a join.
-- The first four are a table of steps: from each key up to the next, the other three hold.
create or replace function sentidb_store.judgement(
    corpus integer,
    out keys bigint[], out polarities real[], out expression_ids integer[], out wording_topics integer[],
    out aspect_topics integer[]
)
language sql stable parallel safe
set jit = off set work_mem = '64MB'
as $$
    with pairs as materialized (select * from sentidb_store.pair_polarities where corpus_id = corpus),
    in_topics as materialized (select * from sentidb_store.topic_wordings(corpus)),
    by_noun as (
        select distinct wording_id, noun_id + step as noun_id
        from (select wording_id, noun_id from pairs union all select wording_id, noun_id from in_topics) as special,
            generate_series(0, 1) as step
        where noun_id <> 0
    ),
    wordings as materialized (
        select wording_id, expression_id, coalesce(settled, otherwise, 0) as polarity, coalesce(topic_id, 0) as topic_id
        from sentidb_store.wording_polarities
        left join (select * from in_topics where noun_id = 0) as t using (wording_id)
        where corpus_id = corpus
    ),
    steps as (
        select (wording_id::bigint << 32) as key, polarity, expression_id, topic_id from wordings
        union all
        select
            (wording_id::bigint << 32) + noun_id, coalesce(pairs.polarity, w.polarity), expression_id,
            coalesce(in_topics.topic_id, w.topic_id)
        from by_noun
        join wordings as w using (wording_id)
        left join pairs using (wording_id, noun_id)
        left join in_topics using (wording_id, noun_id)
        order by key
    )
    select
        array_agg(key), array_agg(polarity::real), array_agg(expression_id),
        case when exists (select from in_topics) then array_agg(topic_id) end, sentidb_store.topic_table(corpus)
    from steps
$$;
