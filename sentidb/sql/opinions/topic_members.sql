-- One row is a member of a topic. A topic is its own member, so that it takes in the aspect that it is named after.
-- Topics are numbered downwards from -1, so that they can stand where an aspect's id does.
create or replace function sentidb_store.topic_members(corpus integer)
returns table (topic_id integer, topic text, member text, listed boolean)
language sql stable parallel safe rows 50
as $$
    with listed as (select topic, noun as member from sentidb_store.topic_nouns where corpus_id = corpus)
    select -dense_rank() over (order by topic)::integer, topic, member, is_listed
    from (
        select topic, member, true as is_listed from listed
        union all
        select distinct topic, topic, false from listed where topic not in (select member from listed)
    ) as members
$$;
