-- Drop the blocks that hold any of these reviews.
create or replace function sentidb_store.drop_blocks(corpus integer, changed bigint[])
returns void language sql set jit = off set work_mem = '64MB'
as $$
    select sentidb_store.drop_voices(corpus, changed);

    delete from sentidb_store.blocks
    where corpus_id = corpus and exists (select from unnest(review_ids) as id where (id in (select unnest(changed))) is true);
$$;
