-- One row is a kind of disagreement between a corpus's stored voices and its opinions. Judging all of them again
-- would add a quarter to `check`, so that is done for a sample of each block.
create or replace function sentidb_store.voice_problems(corpus integer)
returns table (problem text, cases bigint)
language sql stable set work_mem = '64MB'
as $$
    with samples as materialized (
        -- Just large enough for `voices` to read the block.
        select sentidb_store.sampled(review_ids, cardinality(review_ids) / 16 + 1) as ids
        from sentidb_store.voice_blocks where corpus_id = corpus
    ),
    lists as (select '{praised, criticised, both, praise, criticism, complaint, unnamed}'::text[] as names)
    select 'stored voices that differ from their reviews'' opinions', count(*)
    from samples, lists, lateral (
        select from (
            select list, aspect_id, expression_id, unnest(said_in) as no, 1 as sign from sentidb_store.voices(corpus, ids, names)
            union all
            select list, aspect_id, expression_id, unnest(said_in), -1 from sentidb_store.live_voices(corpus, ids, ids, names, null)
        ) as both_ways
        group by list, aspect_id, expression_id, no having sum(sign) <> 0
    ) as differing
    union all
    select 'stored voices of reviews that are gone', count(*)
    from (select unnest(review_ids) as id from sentidb_store.voice_blocks where corpus_id = corpus) as listed
    where not exists (select from sentidb_store.review_opinions where review_id = id and corpus_id = corpus)
$$;
