-- One row is one of these aspects, topics or expressions, with its name.
create or replace function sentidb_store.aspect_names(corpus integer, ids integer[])
returns table (aspect_id integer, name text) language sql stable parallel safe
as $$
    select name_id, name from sentidb_store.opinion_names where name_id = any(ids)
    union all
    select distinct topic_id, topic from sentidb_store.topic_members(corpus) where topic_id = any(ids)
$$;
