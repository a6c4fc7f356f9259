-- The analysed reviews of a slice that have stars, in order, as a regression reads them. Items are numbered.
create or replace function sentidb_store.rated_reviews(
    corpus integer, wanted jsonb, out review_ids bigint[], out stars float8[], out lengths float8[], out items integer[]
)
language plpgsql stable parallel safe set plan_cache_mode = force_custom_plan set work_mem = '128MB'
set max_parallel_workers_per_gather = 0
as $$
declare
    ids bigint[] := sentidb_store.narrowed(corpus, wanted);
begin
    select array_agg(review_id), array_agg(its_stars), array_agg(ln(1 + bytes)), array_agg(item_no)
    into review_ids, stars, lengths, items
    from (
        select unnest(its_ids) as review_id, unnest(all_stars) as its_stars, unnest(all_bytes) as bytes, item_no
        from (
            select
                row_number() over ()::integer as item_no, array_agg(review_id) as its_ids, array_agg(r.stars) as all_stars,
                array_agg(octet_length(text)) as all_bytes
            from sentidb_store.reviews as r
            where corpus_id = corpus and (ids is null or review_id = any(ids)) and r.stars is not null
                and language = any(array(select language from sentidb_store.languages))
            group by item
        ) as each_item
        order by review_id
    ) as rated;
end
$$;
