-- One row is a period, item or value, with the share of its reviews that name an aspect or topic, or have an opinion of it.
create or replace function sentidb.aspect_shares_by(corpus text, aspect text, by text default 'month', slice jsonb default null)
returns table (
    place text, reviews bigint, counted bigint, mentions bigint, share float8, share_low float8, share_high float8,
    positive bigint, negative bigint
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with asked as materialized (
        select id, sentidb.folded(aspect) as about from sentidb_store.corpus_id_of(corpus) as id
    ),
    sought as materialized (
        select
            sentidb_store.slice_reviews(id, null) as everyone, sentidb_store.words_about(id, about, null, null) as words,
            array(
                select name_id from sentidb_store.opinion_names
                where name = any(array(select member from sentidb_store.topic_members(id) where topic = about))
                    and name <> head
            ) as phrases
        from asked
    ),
    speaking as (
        select unnest(sentidb_store.reviews_with(words, everyone)) as review_id from sought
        union
        select unnest(sentidb_store.reviews_saying(id, everyone, about, null)) from asked, sought
        union
        select review_id from asked, sought, sentidb_store.opinions_of(id, null, null) as its
        where phrases <> '{}' and its.mentions && phrases
    )
    select shares.*
    from (select sentidb.slice(review_ids => coalesce(array_agg(review_id), '{}')) as part from speaking) as found,
        sentidb.shares_by(corpus, part, by, slice) as shares
$$;

comment on function sentidb.aspect_shares_by is 'As word_shares_by, for the reviews that name an aspect or a member of a topic, or have an opinion of it.';
