-- One row is a term of one of the `lists` of `live_voices`, with some of the reviews that have it. A term may have
-- several rows, which share no review. `review_ids` are in order, and `said_in` are places in them.
-- `wanted` keeps only those aspects. With `only_count`, `said_in` may be null. Terms of fewer reviews than `fewest`
-- may be left out. The planner inlines this.
create or replace function sentidb_store.voices(
    corpus integer, review_ids bigint[], lists text[], wanted integer[] default null, only_count boolean default false,
    fewest integer default null
)
returns table (list text, aspect_id integer, expression_id integer, reviews integer, said_in integer[])
language sql stable parallel safe
as $$
    with cover as materialized (select * from sentidb_store.voice_cover(corpus, review_ids)),
    live as materialized (
        select list, aspect_id, expression_id, cardinality(said_in) as reviews, said_in
        from (select rest from cover where block_id is null offset 0) as unlisted,
            sentidb_store.live_voices(corpus, review_ids, rest, lists, wanted)
    ),
    frequent as (
        select term from (
            select
                sentidb_store.term_key(unnest(aspect_ids), unnest(expression_ids)) as term,
                unnest(ends) - unnest(0 || trim_array(ends, 1)) as reviews
            from sentidb_store.voice_lists where block_id = any(array(select block_id from cover)) and list = any(lists)
            union all
            select sentidb_store.term_key(aspect_id, expression_id), reviews from live
        ) as entries
        group by term having sum(reviews) >= fewest
    )
    select * from live
    where fewest is null or sentidb_store.term_key(aspect_id, expression_id) in (select term from frequent)
    union all
    select stored.*
    from (select * from cover where block_id is not null offset 0) as blocks, sentidb_store.block_voices(
        block_id, nos, lists, wanted, case when fewest is not null then array(select term from frequent) end, only_count, is_whole
    ) as stored
$$;
