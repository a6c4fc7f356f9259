-- As `read_phrases`, from what was noted of these reviews, and only for the first `reach` phrases of the corpus's list.
create or replace function sentidb_store.noted_phrases(corpus integer, review_ids bigint[], reach integer)
returns table (words integer[], terms integer[], uses bigint, positive bigint, negative bigint)
language sql stable parallel safe set jit = off set work_mem = '64MB' set enable_sort = off
as $$
    with counted as materialized (
        select entry, count(*) as uses
        from (
            select unnest(entries[:width_bucket(
                (select 4 * last_spellings[reach] + 3 from sentidb_store.phrase_lists where corpus_id = corpus), entries
            )]) as entry
            from sentidb_store.review_phrases where review_id = any(review_ids)
        ) as each_use
        group by entry
    )
    select word_ids, term_ids, uses, positive, negative
    from (
        select
            entry >> 2 as spelling_no, sum(uses)::bigint as uses,
            coalesce(sum(uses) filter (where entry & 3 = 2), 0)::bigint as positive,
            coalesce(sum(uses) filter (where entry & 3 = 0), 0)::bigint as negative
        from counted group by 1
    ) as spelt
    join sentidb_store.phrase_spellings using (spelling_no)
    where corpus_id = corpus and phrase_no <= reach
$$;
