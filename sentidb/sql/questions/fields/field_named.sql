-- The field that someone means, in whatever letter case. With "metadata." before it, "year" is a field and no step.
create or replace function sentidb_store.field_named(corpus integer, given text, alternatives text[] default '{}')
returns text language plpgsql stable parallel safe
as $$
declare
    bare text := regexp_replace(given, '^metadata\.', '');
    known text[];
begin
    if exists (
        select from sentidb_store.reviews
        where corpus_id = corpus and sentidb_store.field_value(metadata, bare) is not null
    ) then
        return bare;
    end if;
    known := array(
        select distinct field from sentidb_store.reviews, sentidb_store.leaves(metadata)
        where corpus_id = corpus and metadata <> '{}' order by 1
    );
    return coalesce(
        (select min(field) from unnest(known) as field where sentidb.folded(field) in (sentidb.folded(bare), sentidb.folded(given))),
        sentidb_store.not_found(format('There is no field "%s".', bare), bare, known || alternatives)
    );
end
$$;
