-- One row is a part of a slice: a period, an item, a number of stars or a value of a field, with its reviews.
create or replace function sentidb_store.review_groups(corpus integer, wanted jsonb, by text)
returns table (place_no bigint, place text, review_ids bigint[])
language plpgsql stable parallel safe set plan_cache_mode = force_custom_plan set enable_nestloop = off
as $$
#variable_conflict use_column
declare
    field text := sentidb_store.field_of_step(corpus, by);
    ids bigint[] := sentidb_store.narrowed(corpus, wanted);
begin
    return query
    with spelt as materialized (
        select sentidb_store.spelling_of(period, value) as spelling, count(*) as reviews, array_agg(review_id) as members
        from sentidb_store.placed_reviews(corpus, ids, by, field) group by period, value
    ),
    named as (
        select * from sentidb_store.named_places(field, array(select spelling from spelt), array(select reviews from spelt))
    )
    select place_no, place, array_agg(review_id)
    from (select place_no, place, unnest(members) as review_id from spelt join named using (spelling)) as each_review
    group by place_no, place;
end
$$;
