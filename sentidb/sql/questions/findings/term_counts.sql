-- One row is a term that the reviews of a place use, with their number.
create or replace function sentidb_store.term_counts(
    corpus integer, review_ids bigint[], place_nos integer[], only_complaints boolean
)
returns table (place_no integer, source text, first_id integer, second_id integer, reviews bigint)
language plpgsql stable parallel safe rows 1000000
set jit = off set work_mem = '256MB' set parallel_tuple_cost = 0 set parallel_setup_cost = 0
set plan_cache_mode = force_custom_plan
as $$
declare
    -- Reading the sentences of more reviews would take longer than all the rest. Opinions have phrases too.
    reads_sentences boolean := not only_complaints and cardinality(review_ids) <= 15000;
begin
    -- Each part can have a process of its own.
    return query
    select * from sentidb_store.sentence_counts(corpus, review_ids, place_nos) where reads_sentences
    union all
    select * from sentidb_store.complaint_counts(corpus, review_ids, place_nos, 0)
    union all
    select * from sentidb_store.complaint_counts(corpus, review_ids, place_nos, 1)
    union all
    select * from sentidb_store.word_counts_by_place(corpus, review_ids, place_nos) where not only_complaints;
end
$$;
