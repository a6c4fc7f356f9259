-- One row is an opinion of these reviews, or of all if that is null; see `judge`. An aspect of 0 is none.
-- `about` keeps those whose topic, aspect or expression has that name.
create or replace function sentidb_store.judged_opinions(corpus integer, review_ids bigint[], about text default null)
returns table (
    review_id bigint, sentence_no integer, opinion_no integer, aspect_id integer, own_aspect_id integer,
    expression_id integer, polarity real, again boolean
)
language plpgsql stable parallel safe rows 100000
set plan_cache_mode = force_custom_plan set jit = off set work_mem = '128MB' set parallel_tuple_cost = 1
as $$
declare
    its_topic integer := (select min(topic_id) from sentidb_store.topic_members(corpus) where topic = about);
    its_name integer := (select name_id from sentidb_store.opinion_names where name = about);
    its_wordings integer[] := array(select wording_id from sentidb_store.wordings as w where w.expression_id = its_name);
    ids bigint[] := case when review_ids is null or about is not null and its_topic is null then array(
        select r.review_id from sentidb_store.opinions_of(corpus, review_ids, null) as r
        where about is null or its_topic is not null or its_name = any(r.aspect_ids) or r.wording_ids && its_wordings
    ) else review_ids end;
    wanted integer[] := case when about is not null then array_remove(
        array[its_topic, its_name, (select topic_id from sentidb_store.topic_aspects(corpus) where name_id = its_name)], null
    ) end;
    j record := sentidb_store.judgement(corpus, ids);
begin
    return query
    select o.* from sentidb_store.judge(
        ids, wanted, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.topical_wordings, j.aspect_topics,
        nullif(its_wordings, '{}')
    ) as o
    where about is null or o.aspect_id = its_topic or not o.again and its_name in (o.own_aspect_id, o.expression_id);
end
$$;
