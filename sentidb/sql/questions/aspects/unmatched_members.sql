-- One row is a member of a topic that no review of the corpus mentions or says.
create or replace function sentidb.unmatched_members(corpus text)
returns table (topic text, member text)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off
as $$
    with asked as materialized (select id from sentidb_store.corpus_id_of(corpus) as id),
    stored as not materialized (select * from sentidb_store.review_opinions where corpus_id = (select id from asked)),
    named as materialized (select member, name_id from asked, sentidb_store.topic_aspects(id)),
    worded as materialized (select member, wording_id, noun_id from asked, sentidb_store.topic_wordings(id))
    select topic, m.member
    from asked, sentidb_store.topic_members(id) as m
    -- With `offset 0` each search ends at the first review that has the member, and is skipped if none can.
    where listed and not (m.member in (select member from named) and exists (
        select from (select unnest(mentions) as name_id from stored) as used
        where (name_id in (select name_id from named where member = m.member)) is true offset 0
    )) and not (m.member in (select member from worded) and exists (
        select from (select unnest(wording_ids) as wording_id, unnest(noun_ids) as noun_id from stored) as used
        where ((wording_id, 0) in (select wording_id, noun_id from worded where member = m.member)
            or (wording_id, noun_id) in (select wording_id, noun_id from worded where member = m.member))
        offset 0
    ))
    order by 1, 2
$$;

comment on function sentidb.unmatched_members is 'The members of topics that match no aspect and no expression of the corpus.';
