-- Stands for what an upgrade took away from under a user's view.
create or replace function sentidb_store.gone(what text)
returns text language plpgsql stable parallel safe
as $$
begin
    raise 'An upgrade of sentidb removed %. Write the view that reads it anew.', what using errcode = 'undefined_object';
end
$$;
