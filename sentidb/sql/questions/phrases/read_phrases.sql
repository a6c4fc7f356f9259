-- One row is a spelling of a phrase, counted in the sentences of these reviews. With `top`, phrases may be left out
-- that occur once or cannot be among so many of the commonest. `ingest/phrases/runs.py` finds the same phrases.
create or replace function sentidb_store.read_phrases(review_ids bigint[], min_words integer, top integer)
returns table (words integer[], terms integer[], uses bigint, positive bigint, negative bigint)
language sql stable parallel safe set jit = off set work_mem = '256MB' set enable_sort = off set enable_seqscan = off
as $$
    with kinds as materialized (
        select k.* from sentidb_store.count_words(review_ids) join sentidb_store.phrase_words as k using (word_id)
    ),
    -- No phrase is commoner than its first words. So the shortest are counted first, and only the frequent go on.
    shortest as materialized (
        select w1, w2, coalesce(w4, w3, w2) in (select word_id from kinds where ends) as is_phrase, count(*) as uses
        from (
            select
                unnest(word_ids) as w1, unnest(word_ids[2:]) as w2,
                unnest(case when min_words > 2 then word_ids[3:] end) as w3,
                unnest(case when min_words > 3 then word_ids[4:] end) as w4
            from sentidb_store.sentences
            where review_id = any((select review_ids)::bigint[])
        ) as places
        where (w1 in (select word_id from kinds where starts)) is true
            and case min_words when 2 then w2 when 3 then w3 else w4 end not in (select word_id from kinds where is_mark)
            and (min_words < 3 or w2 not in (select word_id from kinds where is_mark))
            and (min_words < 4 or w3 not in (select word_id from kinds where is_mark))
        group by w1, w2, w3, w4
        having count(*) > 1 or top is null
    ),
    openings as materialized (
        select (w1::bigint << 32) + w2 as opening from shortest
        where uses >= coalesce((
            select uses from shortest where is_phrase and top is not null order by uses desc offset greatest(top - 1, 0) limit 1
        ), 0)
    )
    select
        word_ids[place:last],
        (array[
            sentidb_store.term_at(packed_terms, place), sentidb_store.term_at(packed_terms, place + 1),
            sentidb_store.term_at(packed_terms, least(place + 2, last)), sentidb_store.term_at(packed_terms, last)
        ])[:last - place + 1],
        count(*), count(*) filter (where sign = 1), count(*) filter (where sign = -1)
    from (
        select sign, word_ids, packed_terms, place, generate_series(place + greatest(min_words, 2) - 1, place + 3) as last
        from (
            select
                sign, word_ids, packed_terms, generate_series(1, cardinality(word_ids)) as place,
                (unnest(word_ids)::bigint << 32) + unnest(word_ids[2:]) as opening
            from sentidb_store.sentences
            where review_id = any((select review_ids)::bigint[])
        ) as places
        where (opening in (select opening from openings)) is true
    ) as runs
    where (word_ids[last] in (select word_id from kinds where ends)) is true
        and word_ids[last - 1] not in (select word_id from kinds where is_mark)
    group by 1, 2
$$;
