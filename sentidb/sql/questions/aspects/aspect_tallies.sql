-- One row is a wanted aspect (null: any) with the reviews that praise and criticise it, or, where it has an
-- expression, with the opinions that do so in those words.
create or replace function sentidb_store.aspect_tallies(
    corpus integer, review_ids bigint[], in_language text, wanted integer[]
)
returns table (
    aspect_id integer, expression_id integer, reviews bigint, praised bigint, criticised bigint, unnamed bigint
)
language plpgsql stable parallel safe cost 10000000
set plan_cache_mode = force_custom_plan set enable_seqscan = off set enable_sort = off set jit = off
as $$
#variable_conflict use_column
declare
    j record;
begin
    select * into j from sentidb_store.judgement(corpus, review_ids);
    return query
    with counted as not materialized (
        -- The planner would weigh each id by itself, if it saw them.
        select * from sentidb_store.review_opinions
        where review_id = any((select review_ids)::bigint[]) and (in_language is null or language = in_language)
    )
    select aspect_id, null::integer, count(*), count(*) filter (where best > 0), count(*) filter (where worst < 0), 0
    from counted as r, lateral (
        select aspect_id, max(polarity) as best, min(polarity) as worst
        from sentidb_store.judge(r, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics)
        group by aspect_id
    ) as in_review
    group by aspect_id
    union all
    select
        aspect_id, expression_id, 0, count(*) filter (where polarity > 0), count(*) filter (where polarity < 0),
        count(*) filter (where again)
    from counted as r,
        sentidb_store.judge(r, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics)
    group by aspect_id, expression_id;
end
$$;
