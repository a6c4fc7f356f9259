-- The id of the topic of this name, or else of the aspect. Null if there is neither.
create or replace function sentidb_store.aspect_id_of(corpus integer, about text)
returns integer language sql stable parallel safe
return coalesce(
    (select min(topic_id) from sentidb_store.topic_members(corpus) where topic = about),
    (select name_id from sentidb_store.opinion_names where name = about)
);
