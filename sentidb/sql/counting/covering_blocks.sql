-- The blocks that lie wholly among these reviews, and the reviews that are in none of them.
create or replace function sentidb_store.covering_blocks(wanted bigint[], out block_ids integer[], out rest bigint[])
language sql stable parallel safe set enable_nestloop = off set enable_mergejoin = off set jit = off set work_mem = '64MB'
as $$
    with inside as materialized (
        select block_id, review_ids from sentidb_store.blocks
        where cardinality(review_ids) <= cardinality(wanted)
            and not exists (select from unnest(review_ids) as id where id not in (select unnest(wanted)))
    )
    select
        array(select block_id from inside),
        case when exists (select from inside) then array(
            select id from (select unnest(wanted) as id) as each_review
            where id not in (select unnest(review_ids) from inside)
        ) else wanted end
$$;
