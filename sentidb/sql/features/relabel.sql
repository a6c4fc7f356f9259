-- Give reviews a model's label, or with a null sign take it away. A label that came with the data is never touched.
create or replace function sentidb_store.relabel(corpus integer, review_ids bigint[], signs smallint[])
returns void language plpgsql
-- The planner cannot see how few the reviews are.
set enable_seqscan = off set jit = off
as $$
declare
    changed bigint[];
    new_signs smallint[];
begin
    select array_agg(review_id order by review_id), array_agg(sign order by review_id) into changed, new_signs
    from unnest(review_ids, signs) as given (review_id, sign)
    join sentidb_store.reviews as r using (review_id)
    where (r.label is null or r.label_source = 'model') and r.label is distinct from sentidb_store.label_of(sign);
    if changed is null then
        return;
    end if;

    perform sentidb_store.record_change(corpus, changed, -1);
    update sentidb_store.reviews as r
    set label = sentidb_store.label_of(given.sign), label_source = case when given.sign is not null then 'model' end
    from unnest(changed, new_signs) as given (review_id, sign)
    where r.review_id = given.review_id;
    update sentidb_store.sentences as s set sign = given.sign
    from unnest(changed, new_signs) as given (review_id, sign)
    where s.review_id = given.review_id and not s.own_label;
    perform sentidb_store.record_change(corpus, changed, 1);
end
$$;
