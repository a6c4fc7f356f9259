-- The ids of the `top` aspects by weight, those that tie with the last, and all topics. Null if `top` is.
-- Empty aspects take no place at the top.
create or replace function sentidb_store.leading_aspects(corpus integer, ids integer[], weights float8[], top integer)
returns integer[] language sql stable parallel safe
as $$
    with weighed as not materialized (
        select * from (select unnest(ids) as id, unnest(weights) as weight) as given
        where id not in (select name_id from sentidb_store.empty_aspects)
    )
    select array(
        select id from weighed
        where weight >= (select min(weight) from (select weight from weighed order by weight desc limit top) as best)
        union
        select topic_id from sentidb_store.topic_members(corpus)
    )
    where top is not null
$$;
