-- One row is an expression with which a slice's reviews praise or criticise an aspect or a topic.
create or replace function sentidb.expressions(corpus text, about text, slice jsonb default null)
returns table (aspect text, expression text, says text, reviews bigint, out_of bigint, polarity float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (
        select id, its_id, case
            -- Every opinion would have to be looked up to find a topic's, but the voices know its reviews.
            when its_id < 0 then sentidb_store.reviews_saying(
                id, sentidb_store.opinion_reviews(id, sentidb_store.counted_reviews(id, slice), null), lower(about), null
            )
            else sentidb_store.counted_reviews(id, slice)
        end as review_ids
        from sentidb_store.corpus_id_of(corpus) as id, sentidb_store.aspect_id_of(id, lower(about)) as its_id
    ),
    voices as materialized (
        select expression_id, polarity > 0 as praises, review_id, avg(polarity) as polarity
        from asked, sentidb_store.judged_opinions(id, review_ids, lower(about))
        where aspect_id = its_id or own_aspect_id = its_id and not again
        group by 1, 2, 3
    ),
    said as (select expression_id, praises, count(*) as reviews, avg(polarity) as polarity from voices group by 1, 2),
    sides as (select praises, count(*) as out_of from (select distinct praises, review_id from voices) as v group by 1)
    select
        lower(about), name, case when praises then 'praise' else 'criticism' end, reviews, out_of,
        round(polarity::numeric, 4)::float8
    from said
    join sides using (praises)
    join sentidb_store.opinion_names on name_id = expression_id
    order by reviews desc, name, praises
$$;

comment on function sentidb.expressions is 'What is said of an aspect or a topic, the commonest first: each expression, whether it says praise or criticism, its reviews out_of all that do so, and its mean polarity.';
