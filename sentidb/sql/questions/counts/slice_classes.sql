-- One row is a language with its classes' sizes, counted over a slice.
create or replace function sentidb_store.slice_classes(corpus integer, wanted jsonb)
returns setof sentidb_store.class_counts language sql stable parallel safe
as $$
    select counted.*
    from sentidb_store.counting_plan(corpus, wanted) as plan,
        sentidb_store.planned_classes(corpus, subtract, review_ids, plan.language) as counted
$$;
