-- The rows of `voices` for the lists praised and criticised; with `causes`, as `caused_opinions` files them.
create or replace function sentidb_store.aspect_voices(
    corpus integer, review_ids bigint[], causes jsonb, lists text[], wanted integer[], only_count boolean
)
returns table (list text, aspect_id integer, reviews integer, said_in integer[])
language sql stable parallel safe rows 100000 set jit = off
as $$
    select list, aspect_id, reviews, said_in from sentidb_store.voices(corpus, review_ids, lists, wanted, only_count)
    where causes is null
    union all
    select list, aspect_id, count(*)::integer, array_agg(width_bucket(review_id, review_ids))
    from (
        select distinct aspect_id, side, review_id from sentidb_store.caused_opinions(corpus, review_ids, causes)
        where aspect_id <> 0 and (wanted is null or aspect_id = any(wanted))
    ) as once, lateral (select case side when 1 then 'praised' else 'criticised' end as list) as its
    where causes is not null and list = any(lists)
    group by list, aspect_id
$$;
