-- For each name's id, its topic's, or 0. It is as long as it need be.
create or replace function sentidb_store.topic_table(corpus integer)
returns integer[] language plpgsql stable parallel safe
as $$
declare
    topics integer[];
    named record;
begin
    for named in select name_id, topic_id from sentidb_store.topic_aspects(corpus) order by name_id desc loop
        if topics is null then
            topics := array_fill(0, array[named.name_id]);
        end if;
        topics[named.name_id] := named.topic_id;
    end loop;
    return topics;
end
$$;
