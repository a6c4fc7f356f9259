-- One row is an aspect on which both slices have opinions.
create or replace function sentidb.compare_aspects(
    corpus text, a jsonb, b jsonb default null, top integer default 60, language text default null
)
returns table (
    aspect text, sentiment_a float8, sentiment_b float8, change float8, z float8, g2 float8,
    praised_a bigint, criticised_a bigint, praised_b bigint, criticised_b bigint,
    mentions_a bigint, mentions_b bigint, praise_a text[], criticism_a text[]
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with x as materialized (
        select * from sentidb_store.aspect_counts(sentidb_store.corpus_id_of(corpus), a, language, top)
    )
    select
        aspect, in_a, in_b, in_a - in_b,
        sentidb.difference_z(x.praised, y.praised, x.praised + x.criticised, y.praised + y.criticised), g2,
        x.praised, x.criticised, y.praised, y.criticised, x.mentions, y.mentions, x.praise, x.criticism
    from x
    join sentidb_store.aspect_counts(
        sentidb_store.corpus_id_of(corpus), coalesce(b, sentidb.rest_of(a)), language, null, array(select aspect from x)
    ) as y using (aspect),
        sentidb.net_sentiment(x.praised, x.criticised) as in_a,
        sentidb.net_sentiment(y.praised, y.criticised) as in_b,
        sentidb.g_squared(x.praised, y.praised, x.praised + x.criticised, y.praised + y.criticised) as g2
    where g2 is not null
    order by 5, aspect
$$;

comment on function sentidb.compare_aspects is 'The sentiment of slice a''s most mentioned aspects beside slice b''s, those clearly worse in a first. z and g2 test the share of praise. Without b, a is compared with the rest of the corpus.';
