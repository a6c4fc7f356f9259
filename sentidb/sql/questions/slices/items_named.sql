-- The items that someone means. One that is spelt exactly so wins, since ids may differ only in letter case.
create or replace function sentidb_store.items_named(corpus integer, given jsonb)
returns text[] language plpgsql stable parallel safe
set plan_cache_mode = force_custom_plan
as $$
declare
    typed text;
    known text[];
    alike text[];
    meant text[] := '{}';
begin
    for typed in select jsonb_array_elements_text(given) loop
        alike := array[typed];
        if not exists (select from sentidb_store.reviews where item = typed and corpus_id = corpus) then
            known := coalesce(known, array(select distinct item from sentidb_store.reviews where corpus_id = corpus));
            alike := array(select item from unnest(known) as item where sentidb.folded(item) = sentidb.folded(typed));
        end if;
        if alike = '{}' then
            perform sentidb_store.not_found(format('There is no item "%s".', typed), typed, known);
        end if;
        meant := meant || alike;
    end loop;
    return meant;
end
$$;
