-- One row is an opinion of these reviews, or of all if that is null; see `judge`. An aspect of 0 is none.
-- `about` keeps those whose topic, aspect or expression has that name.
create or replace function sentidb_store.judged_opinions(corpus integer, review_ids bigint[], about text default null)
returns table (
    review_id bigint, sentence_no integer, opinion_no integer, aspect_id integer, own_aspect_id integer,
    expression_id integer, polarity real, again boolean
)
language plpgsql stable parallel safe rows 100000
set plan_cache_mode = force_custom_plan set jit = off set work_mem = '128MB'
as $$
declare
    j record;
    its_topic integer := (select min(topic_id) from sentidb_store.topic_members(corpus) where topic = about);
    its_name integer := (select name_id from sentidb_store.opinion_names where name = about);
    its_wordings integer[] := array(select wording_id from sentidb_store.wordings as w where w.expression_id = its_name);
begin
    select * into j from sentidb_store.judgement(corpus, review_ids);
    return query
    select
        r.review_id, r.sentence_nos[o.opinion_no], o.opinion_no, o.aspect_id, o.own_aspect_id, o.expression_id,
        o.polarity, o.again
    from sentidb_store.opinions_of(corpus, review_ids, null) as r,
        sentidb_store.judge(r, null, j.keys, j.polarities, j.expression_ids, j.wording_topics, j.aspect_topics) as o
    where (about is null or its_topic is not null or its_name = any(r.aspect_ids) or r.wording_ids && its_wordings)
        and (about is null or o.aspect_id = its_topic or not o.again and its_name in (o.own_aspect_id, o.expression_id));
end
$$;
