-- One row is an expression with which a slice's reviews praise or criticise an aspect or a topic.
create or replace function sentidb.expressions(corpus text, about text, slice jsonb default null)
returns table (expression text, says text, reviews bigint, polarity float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (
        select
            id, sentidb_store.aspect_id_of(id, lower(about)) as its_id,
            sentidb_store.counted_reviews(id, slice) as review_ids
        from sentidb_store.corpus_id_of(corpus) as id
    ),
    said as (
        select expression_id, polarity > 0 as praises, count(distinct review_id) as reviews, avg(polarity) as polarity
        from asked, sentidb_store.judged_opinions(id, review_ids, lower(about))
        where aspect_id = its_id or own_aspect_id = its_id and not again
        group by 1, 2
    )
    select name, case when praises then 'praise' else 'criticism' end, reviews, round(polarity::numeric, 4)::float8
    from said join sentidb_store.opinion_names on name_id = expression_id
    order by reviews desc, name, praises
$$;

comment on function sentidb.expressions is 'What is said of an aspect or a topic: each expression, whether it is praise or criticism, its reviews and its mean polarity. The commonest first.';
