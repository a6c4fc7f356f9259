-- Drop the blocks of voices that hold any of these reviews.
create or replace function sentidb_store.drop_voices(corpus integer, changed bigint[])
returns void language sql set jit = off set work_mem = '64MB'
as $$
    -- Blocks are made under this lock.
    select from sentidb_store.corpora where corpus_id = corpus for no key update;

    delete from sentidb_store.voice_blocks
    where corpus_id = corpus
        and exists (select from unnest(review_ids) as id where (id in (select unnest(changed))) is true);
$$;
