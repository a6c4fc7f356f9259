-- These reviews as the blocks that lie mostly among them, plus the `rest`, less the blocks' `surplus` of other reviews.
create or replace function sentidb_store.covering_blocks(
    wanted bigint[], out block_ids integer[], out rest bigint[], out surplus bigint[]
)
language sql stable parallel safe set enable_nestloop = off set enable_mergejoin = off set jit = off set work_mem = '64MB'
as $$
    with each_block as materialized (
        select block_id, review_ids, array(
            select id from (select unnest(review_ids) as id) as members where id not in (select unnest(wanted))
            limit cardinality(review_ids) * 2 / 5
        ) as others
        from sentidb_store.blocks
        where cardinality(review_ids) <= cardinality(wanted)
    ),
    inside as materialized (select * from each_block where cardinality(others) < cardinality(review_ids) * 2 / 5)
    select
        array(select block_id from inside),
        case when exists (select from inside) then array(
            select id from (select unnest(wanted) as id) as each_review
            where id not in (select unnest(review_ids) from inside)
        ) else wanted end,
        array(select unnest(others) from inside)
$$;
