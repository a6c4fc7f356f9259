-- One row is a spelling of a phrase of these reviews. The `top` phrases are there in full; others may be, in part.
-- The corpus's list answers if it proves that no other phrase can be among them. Otherwise the sentences are read.
create or replace function sentidb_store.leading_phrases(corpus integer, review_ids bigint[], min_words integer, top integer)
returns table (words integer[], terms integer[], uses bigint, positive bigint, negative bigint)
language plpgsql stable set enable_nestloop = off set enable_mergejoin = off
as $$
#variable_conflict use_column
declare
    list sentidb_store.phrase_lists := (select l from sentidb_store.phrase_lists as l where corpus_id = corpus);
    long_enough integer[] := array(
        select phrase_no from unnest(list.sizes) with ordinality as p (size, phrase_no) where size >= min_words order by 1
    );
    unnoted bigint[];
    reach integer;
begin
    -- In a small slice even the commonest phrases are rarer than some that the list lacks.
    if 3.0 * list.uses[long_enough[top]] * cardinality(review_ids) > 1.0 * list.most_unlisted * list.noted then
        unnoted := array(
            select unnest(review_ids) except select review_id from sentidb_store.review_phrases where review_id = any(review_ids)
        );
        for reach in
            select distinct coalesce(long_enough[times * top], cardinality(list.uses))
            from unnest('{4, 32, 100000}'::integer[]) as times
            where cardinality(unnoted) < cardinality(review_ids) / 2
            order by 1
        loop
            return query
            with spellings as materialized (
                select *, true as is_noted from sentidb_store.noted_phrases(corpus, review_ids, reach)
                where cardinality(words) >= min_words
                union all
                select *, false from sentidb_store.read_phrases(unnoted, min_words, null)
            ),
            totals as materialized (select sum(uses) as uses, bool_or(is_noted) as is_noted from spellings group by words)
            select words, terms, uses, positive, negative from spellings
            where (select uses from totals where is_noted order by uses desc offset top - 1 limit 1)
                > greatest(list.most_unlisted, (select max(beyond) from unnest(list.uses[reach + 1:]) as beyond))
                    + (select coalesce(max(uses), 0) from totals where not is_noted);
            if found then
                return;
            end if;
        end loop;
    end if;
    return query select * from sentidb_store.read_phrases(review_ids, min_words, coalesce(top, 2147483647));
end
$$;
