-- A word has up to two rows for each label, which add up to its counts in these reviews. The planner inlines this.
create or replace function sentidb_store.count_documents(review_ids bigint[])
returns table (word_id integer, sign smallint, documents integer, tokens integer, sentences integer, negated integer)
language sql stable parallel safe
as $$
    select word_id, sign, count(*)::integer, count(*)::integer, count(*)::integer, 0
    from (
        select sign, unnest(word_ids[coalesce(cardinality(counts), 0) + 1:]) as word_id
        from sentidb_store.documents where review_id = any(review_ids)
    ) as used_once
    group by word_id, sign
    union all
    select
        word_id, sign, count(*)::integer, sum(sentidb_store.unpacked(counts, 'tokens'))::integer,
        sum(sentidb_store.unpacked(counts, 'sentences'))::integer, sum(sentidb_store.unpacked(counts, 'negated'))::integer
    from (
        select sign, unnest(word_ids[:cardinality(counts)]) as word_id, unnest(counts) as counts
        from sentidb_store.documents where review_id = any(review_ids)
    ) as repeated
    group by word_id, sign
$$;
