-- A misspelt corpus is an error, since an empty answer would look like a finding.
create or replace function sentidb_store.corpus_id_of(corpus text)
returns integer language plpgsql stable parallel safe
as $$
declare
    found_id integer := (select corpus_id from sentidb_store.corpora where name = corpus);
begin
    if found_id is null then
        raise 'There is no corpus "%".', corpus using errcode = 'undefined_object';
    end if;
    return found_id;
end
$$;
