-- One row is a topic, or a noun that is in none.
create or replace function sentidb.aspects(
    corpus text, slice jsonb default null, top integer default 50, language text default null
)
returns table (
    aspect text, mentions bigint, praised bigint, criticised bigint, sentiment float8,
    praise text[], criticism text[], nouns text[]
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select aspect, mentions, praised, criticised, sentidb.net_sentiment(praised, criticised), praise, criticism, nouns
    from sentidb_store.aspect_counts(sentidb_store.corpus_id_of(corpus), slice, language, top)
    order by mentions desc, aspect
$$;

comment on function sentidb.aspects is 'The most mentioned nouns and topics (all, with top => null), how often their adjectives praise and criticise them, and the typical adjectives.';
