-- The ids of the `top` aspects by weight, those that tie with the last, and all topics. Null if `top` is.
-- Some frequent nouns name nothing that is reviewed ("a bit small", "a long day"), and take no place at the top.
create or replace function sentidb_store.leading_aspects(corpus integer, ids integer[], weights float8[], top integer)
returns integer[] language sql stable parallel safe
return case when top is not null then array(
    (
        select id from unnest(ids, weights) as weighed (id, weight)
        where id not in (
            select name_id from sentidb_store.language_words join sentidb_store.opinion_names on name = word
            where list = 'empty_nouns'
        )
        order by weight desc fetch first (coalesce(top, 0)) rows with ties
    )
    union
    select topic_id from sentidb_store.topic_members(corpus)
) end;
