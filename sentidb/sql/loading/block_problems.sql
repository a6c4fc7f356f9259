-- One row is a kind of disagreement between these blocks and their reviews, with how often it occurs.
create or replace function sentidb_store.block_problems(block_ids integer[])
returns table (problem text, cases bigint)
language sql stable
as $$
    select 'blocks of reviews whose counts differ from a recount', count(*)
    from sentidb_store.blocks as b, sentidb_store.block_of(b.review_ids) as counted, sentidb_store.mentions_of(b.review_ids) as named
    where block_id = any(block_ids) and (
        counted is distinct from (b.word_ids, b.signs, b.documents, b.tokens, b.sentences, b.negated)
        or named is distinct from (b.name_ids, b.mentions)
    )
$$;
