-- One row is an aspect that belongs to a topic: by its name, or else by its last word, as "front desk" by "desk".
create or replace function sentidb_store.topic_aspects(corpus integer)
returns table (name_id integer, topic_id integer, member text)
language sql stable parallel safe
set enable_seqscan = off set enable_nestloop = on set enable_sort = on
as $$
    select distinct on (name_id) name_id, topic_id, member
    from sentidb_store.topic_members(corpus), lateral (
        -- With `offset 0` each member is looked up, and the names are never scanned.
        select name_id, name from sentidb_store.opinion_names where name = member or head = member and listed offset 0
    ) as named
    order by name_id, name = member desc
$$;
