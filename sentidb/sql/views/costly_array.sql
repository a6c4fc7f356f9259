-- Never called. Naming it in a condition makes the planner unwilling to test that condition on a cross product.
create or replace function sentidb_store.costly_array(word_id integer)
returns integer[] language plpgsql immutable parallel safe cost 200
as $$ begin return array[word_id]; end $$;
