-- One row is an opinion of these reviews, under the one cause that it counts for. `causes` maps names to the name that
-- stands for their cause: "aspects"; "expressions", which take an opinion from its aspect ("the lid leaks"), or from
-- one only ("colour: fade"); and "fallbacks", which do so where it has none or is of the "whole" ("it broke").
-- The corpus's topics keep their opinions.
create or replace function sentidb_store.caused_opinions(corpus integer, review_ids bigint[], causes jsonb)
returns table (
    review_id bigint, opinion_no integer, aspect_id integer, own_aspect_id integer, expression_id integer, side integer
)
language plpgsql stable parallel safe rows 100000
set plan_cache_mode = force_custom_plan set jit = off set work_mem = '128MB' set parallel_tuple_cost = 1
as $$
#variable_conflict use_column
declare
    by_aspect integer[] := sentidb_store.cause_table(causes -> 'aspects', by_head => true);
    by_expression integer[] := sentidb_store.cause_table(causes -> 'expressions', by_head => false);
    by_fallback integer[] := sentidb_store.cause_table(causes -> 'fallbacks', by_head => false);
    whole integer := sentidb_store.aspect_id_of(corpus, causes ->> 'whole');
    j record := sentidb_store.judgement(corpus, review_ids);
    pairs bigint[];
    by_pair integer[];
begin
    select
        array_agg(sentidb_store.term_key(
            sentidb_store.aspect_id_of(corpus, split_part(member, ': ', 1)),
            sentidb_store.aspect_id_of(corpus, split_part(member, ': ', 2))
        )),
        array_agg(sentidb_store.aspect_id_of(corpus, leader))
    into pairs, by_pair
    from jsonb_each_text(causes -> 'expressions') as given (member, leader) where member like '%: %';

    return query
    select
        review_id, opinion_no,
        case when aspect_id < 0 then aspect_id else coalesce(
            by_pair[array_position(pairs, sentidb_store.term_key(aspect_id, expression_id))],
            nullif(by_expression[expression_id], 0),
            case when aspect_id = 0 or by_aspect[aspect_id] = whole then nullif(by_fallback[expression_id], 0) end,
            nullif(by_aspect[aspect_id], 0),
            aspect_id
        ) end,
        own_aspect_id, expression_id, sign(polarity)::integer
    from sentidb_store.judge(
        review_ids, null, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics
    );
end
$$;
