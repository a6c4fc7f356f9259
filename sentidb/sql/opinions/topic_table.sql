-- For each name's id, its topic's, or 0. It is as long as it need be.
create or replace function sentidb_store.topic_table(corpus integer)
returns integer[] language sql stable parallel safe
return (select sentidb_store.lookup_table(array_agg(name_id), array_agg(topic_id)) from sentidb_store.topic_aspects(corpus));
