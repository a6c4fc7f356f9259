-- One row is a topic, or an aspect that is in none.
create or replace function sentidb.aspects(
    corpus text, slice jsonb default null, top integer default 50, language text default null
)
returns table (
    aspect text, mentions bigint, praised bigint, criticised bigint, sentiment float8,
    praise text[], criticism text[], nouns text[], reviews bigint
)
language sql stable security definer
set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (
        select id, sentidb_store.opinion_reviews(id, sentidb_store.counted_reviews(id, slice), language) as review_ids
        from sentidb_store.corpus_id_of(corpus) as id
    ),
    mentioned as materialized (
        select aspect_id, in_a as mentions from asked, sentidb_store.mention_counts(id, review_ids, '{}', top)
    ),
    chosen as materialized (
        select sentidb_store.leading_aspects((select id from asked), array_agg(aspect_id), array_agg(mentions), top) as ids
        from mentioned
    ),
    counted as materialized (
        select
            aspect_id, coalesce(mentions, 0) + coalesce(unnamed, 0) as mentions, coalesce(reviews, 0) as reviews,
            coalesce(praised, 0) as praised, coalesce(criticised, 0) as criticised,
            coalesce(praise, '{}') as praise, coalesce(criticism, '{}') as criticism
        from (select * from mentioned where top is null or aspect_id in (select unnest(ids) from chosen)) as m
        full join (select c.* from asked, chosen, sentidb_store.aspect_counts(id, review_ids, ids) as c) as c
            using (aspect_id)
    )
    select
        name, mentions, praised, criticised, sentidb.net_sentiment(praised, criticised), praise, criticism,
        case when aspect_id > 0 then array[name] else array(
            select member from sentidb_store.topic_members((select id from asked))
            where topic_id = aspect_id and listed order by member
        ) end,
        reviews
    from counted
    join sentidb_store.aspect_names((select id from asked), array(select aspect_id from counted)) using (aspect_id)
    order by mentions desc, name
    limit top
$$;

comment on function sentidb.aspects is 'The most mentioned aspects and topics (all, with top => null): the sentences that mention each, the reviews that praise it, criticise it or do either, and the typical expressions.';
