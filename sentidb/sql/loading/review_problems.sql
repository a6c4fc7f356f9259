-- One row is a kind of disagreement within these reviews, with how often it occurs. Parts of a corpus run side by side.
create or replace function sentidb_store.review_problems(ids bigint[])
returns table (problem text, cases bigint)
language sql stable
as $$
    select 'reviews whose words differ from those of their sentences', count(distinct review_id)
    from sentidb_store.documents_of(ids) as counted
    full join (
        select *, count(*) over (partition by review_id, sign) as copies
        from sentidb_store.documents where review_id = any(ids)
    ) as stored using (review_id, tokens, sentences, word_ids)
    where (counted.corpus_id, counted.sign, counted.language, counted.counts, 1)
        is distinct from (stored.corpus_id, stored.sign, stored.language, stored.counts, copies)
    union all
    select 'pieces of long reviews that differ from their text', count(*) from (
        select * from sentidb_store.pieces_of(ids)
        except select * from sentidb_store.text_pieces where review_id = any(ids)
    ) as wrong
$$;
