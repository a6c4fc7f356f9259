-- One row is an opinion of these reviews, under the one cause that it counts for. `causes` maps names to the name that
-- stands for their cause: "aspects"; "expressions", which take an opinion from its aspect ("the lid leaks"), or from
-- one only ("colour: fade"); and "fallbacks", which do so where it has none or is of the "whole" ("it broke").
-- The corpus's topics keep their opinions.
create or replace function sentidb_store.caused_opinions(corpus integer, review_ids bigint[], causes jsonb)
returns table (
    review_id bigint, opinion_no integer, aspect_id integer, own_aspect_id integer, expression_id integer, side integer
)
language sql stable parallel safe rows 100000
as $$
    with members as materialized (
        select distinct on (kind, named.name_id) kind, named.name_id, cause.name_id as cause_id
        from unnest(array['aspects', 'expressions', 'fallbacks']) as kind,
            jsonb_each_text(causes -> kind) as given (member, leader),
            -- With `offset 0` each is looked up, and the names are never scanned.
            lateral (select name_id from sentidb_store.opinion_names where name = leader offset 0) as cause,
            lateral (
                select name_id, name from sentidb_store.opinion_names
                where name = member or head = member and kind = 'aspects' offset 0
            ) as named
        order by kind, named.name_id, named.name = member desc
    ),
    pairs as materialized (
        select aspect.name_id as aspect_id, expression.name_id as expression_id, cause.name_id as cause_id
        from jsonb_each_text(causes -> 'expressions') as given (member, leader)
        join sentidb_store.opinion_names as aspect on aspect.name = split_part(member, ': ', 1)
        join sentidb_store.opinion_names as expression on expression.name = split_part(member, ': ', 2)
        join sentidb_store.opinion_names as cause on cause.name = leader
        where member like '%: %'
    )
    select
        review_id, opinion_no,
        case when aspect_id < 0 then aspect_id else coalesce(
            pairs.cause_id, by_expression.cause_id,
            case
                when aspect_id = 0
                    or by_aspect.cause_id = (select name_id from sentidb_store.opinion_names where name = causes ->> 'whole')
                then by_fallback.cause_id
            end,
            by_aspect.cause_id, aspect_id
        ) end,
        own_aspect_id, expression_id, sign(polarity)::integer
    from sentidb_store.judged_opinions(corpus, review_ids)
    left join pairs using (aspect_id, expression_id)
    left join members as by_aspect on (by_aspect.kind, by_aspect.name_id) = ('aspects', aspect_id)
    left join members as by_expression on (by_expression.kind, by_expression.name_id) = ('expressions', expression_id)
    left join members as by_fallback on (by_fallback.kind, by_fallback.name_id) = ('fallbacks', expression_id)
$$;
