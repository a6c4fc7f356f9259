-- The slice's sample size, where the words are too frequent to read all their sentences in about the same time.
create or replace function sentidb_store.sample_for(wanted jsonb, word_ids integer[])
returns integer language sql stable parallel safe
return case when sentidb_store.postings(word_ids) > 4 * (wanted ->> 'sample')::bigint then (wanted ->> 'sample')::integer end;
