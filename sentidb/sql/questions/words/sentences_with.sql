-- One row is a sentence of these reviews that has one of `these` words and one of `those`.
create or replace function sentidb_store.sentences_with(these integer[], those integer[], review_ids bigint[])
returns setof sentidb_store.sentences language plpgsql stable parallel safe
set enable_seqscan = off
as $$
begin
    -- The planner cannot see into arrays. Each branch hides the other's index from it.
    if 4 * cardinality(review_ids) < least(sentidb_store.postings(these), sentidb_store.postings(those)) then
        return query
        select * from sentidb_store.sentences
        where review_id = any((select review_ids)::bigint[]) and (word_ids && these and word_ids && those) is true;
    else
        return query
        select * from sentidb_store.sentences
        where word_ids && these and word_ids && those and (review_id in (select unnest(review_ids))) is true;
    end if;
end
$$;
