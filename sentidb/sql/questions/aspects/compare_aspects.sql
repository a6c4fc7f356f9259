-- One row is an aspect on which either slice has opinions.
create or replace function sentidb.compare_aspects(
    corpus text, a jsonb, b jsonb default null, top integer default 60, language text default null
)
returns table (
    aspect text, sentiment_a float8, sentiment_b float8, change float8, z float8, g2 float8,
    praised_a bigint, criticised_a bigint, praised_b bigint, criticised_b bigint,
    mentions_a bigint, mentions_b bigint, praise_a text[], criticism_a text[],
    praise_b text[], criticism_b text[], reviews_a bigint, reviews_b bigint, verdict text
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (select id from sentidb_store.corpus_id_of(corpus) as id),
    sides as materialized (
        select
            is_a, sentidb_store.opinion_reviews(id, in_slice, language) as review_ids,
            coalesce(cardinality(in_slice), (select count(*) from sentidb_store.reviews where corpus_id = id)) as size
        from asked, (values (true, a), (false, coalesce(b, sentidb.rest_of(a)))) as side (is_a, slice),
            sentidb_store.counted_reviews(id, slice) as in_slice
    ),
    both_sides as materialized (
        select id, x.review_ids as ids_a, y.review_ids as ids_b, x.size as size_a, y.size as size_b
        from asked, sides as x, sides as y where x.is_a and not y.is_a
    ),
    mentioned as materialized (
        select aspect_id, in_a, in_b, greatest(in_a::float8 / nullif(size_a, 0), in_b::float8 / nullif(size_b, 0)) as weight
        from both_sides, sentidb_store.mention_counts(id, ids_a, ids_b, top)
    ),
    chosen as materialized (
        select sentidb_store.leading_aspects((select id from asked), array_agg(aspect_id), array_agg(weight), top) as ids
        from mentioned
    ),
    counted as materialized (
        select is_a, c.* from asked, sides, chosen, sentidb_store.aspect_counts(id, review_ids, ids) as c
    ),
    paired as (
        select
            name, (select size from sides where is_a) as size_a, (select size from sides where not is_a) as size_b,
            coalesce(x.praised, 0) as praised_a, coalesce(x.criticised, 0) as criticised_a,
            coalesce(y.praised, 0) as praised_b, coalesce(y.criticised, 0) as criticised_b,
            coalesce(in_a, 0) + coalesce(x.unnamed, 0) as mentions_a, coalesce(in_b, 0) + coalesce(y.unnamed, 0) as mentions_b,
            coalesce(x.praise, '{}') as praise_a, coalesce(x.criticism, '{}') as criticism_a,
            coalesce(y.praise, '{}') as praise_b, coalesce(y.criticism, '{}') as criticism_b,
            coalesce(x.reviews, 0) as reviews_a, coalesce(y.reviews, 0) as reviews_b
        from (select * from counted where is_a) as x
        full join (select * from counted where not is_a) as y using (aspect_id)
        left join mentioned using (aspect_id)
        join sentidb_store.aspect_names((select id from asked), array(select aspect_id from counted)) using (aspect_id)
    ),
    leading_ones as (
        select *, sentidb_store.aspect_evidence(size_a, praised_a, criticised_a, size_b, praised_b, criticised_b) as evidence
        from paired
        order by greatest(mentions_a::float8 / nullif(size_a, 0), mentions_b::float8 / nullif(size_b, 0)) desc, name
        limit top
    )
    select
        name, in_a, in_b, in_a - in_b,
        sentidb.difference_z(praised_a, praised_b, praised_a + criticised_a, praised_b + criticised_b),
        sentidb.g_squared(praised_a, praised_b, praised_a + criticised_a, praised_b + criticised_b),
        praised_a, criticised_a, praised_b, criticised_b, mentions_a, mentions_b,
        praise_a, criticism_a, praise_b, criticism_b, reviews_a, reviews_b,
        -- Dozens of aspects are tested at once, so the level is 1%.
        case
            when evidence is null then 'too few' when evidence <= -2.58 then 'worse' when evidence >= 2.58 then 'better'
            else 'unclear'
        end
    from leading_ones,
        sentidb.net_sentiment(praised_a, criticised_a) as in_a, sentidb.net_sentiment(praised_b, criticised_b) as in_b
    order by coalesce(evidence, 0), name
$$;

comment on function sentidb.compare_aspects is 'The most mentioned aspects of two slices side by side, those clearly worse in a first. z and g2 test the share of praise. verdict is worse, better, unclear or too few. Without b, a is compared with the rest of the corpus.';
