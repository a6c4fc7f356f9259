-- One row is an aspect that belongs to a topic: by its name, or else by its last word, as "front desk" by "desk".
create or replace function sentidb_store.topic_aspects(corpus integer)
returns table (name_id integer, topic_id integer, member text)
language sql stable parallel safe
set enable_seqscan = off set enable_nestloop = on
as $$
    select distinct on (name_id) name_id, topic_id, member
    from sentidb_store.topic_members(corpus)
    join sentidb_store.opinion_names on name = member or head = member and listed
    order by name_id, name = member desc
$$;
