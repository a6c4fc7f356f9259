-- Sum a corpus's reviews that are in no block yet, so many to a block. Those left over wait for more.
-- They are taken by label and date, since large slices mostly go by these.
create or replace function sentidb_store.sum_blocks(corpus integer, size integer default 1500)
returns void language sql set jit = off set work_mem = '64MB'
as $$
    -- Whoever removes reviews drops their blocks under this lock.
    select from sentidb_store.corpora where corpus_id = corpus for no key update;

    insert into sentidb_store.blocks (
        corpus_id, review_ids, word_ids, signs, documents, tokens, sentences, negated, name_ids, mentions
    )
    select corpus, review_ids, sums.*, named.*
    from (
        select array_agg(review_id order by review_id) as review_ids
        from (
            select review_id, (row_number() over (order by language, label, posted_at, review_id) - 1) / size as block_no
            from sentidb_store.reviews as r
            where corpus_id = corpus
                -- While a new analysis is unfinished, some reviews have nothing to sum yet.
                and (select analyser_version is not null from sentidb_store.corpora where corpus_id = corpus)
                and language in (select language from sentidb_store.class_counts where corpus_id = corpus)
                and not exists (
                    select from (select unnest(review_ids) as id from sentidb_store.blocks where corpus_id = corpus) as summed
                    where id = r.review_id
                )
        ) as unsummed
        group by block_no
        having count(*) = size
    ) as full_blocks, sentidb_store.block_of(review_ids) as sums, sentidb_store.mentions_of(review_ids) as named
    where sums.word_ids is not null;
$$;
