-- One row is a wording that belongs to a topic: with any noun (0), as "crowded" does, or with one, as "cold water".
create or replace function sentidb_store.topic_wordings(corpus integer)
returns table (wording_id integer, noun_id integer, topic_id integer, member text)
language sql stable parallel safe
set enable_seqscan = off set enable_nestloop = on
as $$
    with listed as (select * from sentidb_store.topic_members(corpus) where listed),
    meant as (
        select topic_id, member, member as name, 0 as noun_id from listed
        union all
        select topic_id, member, left(member, -length(lemma) - 1), word_id
        from listed join sentidb_store.words on lemma = split_part(member, ' ', -1) and lemma <> member
    )
    select wording_id, noun_id, topic_id, member
    from meant
    join sentidb_store.opinion_names using (name)
    join sentidb_store.wordings on expression_id = name_id
$$;
