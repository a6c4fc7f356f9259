-- One row is a word, counted over a slice.
create or replace function sentidb_store.slice_words(corpus integer, wanted jsonb)
returns setof sentidb_store.word_counts language sql stable parallel safe
as $$
    select counted.*
    from sentidb_store.counting_plan(corpus, wanted),
        sentidb_store.planned_words(corpus, subtract, review_ids, language) as counted
$$;
