-- Whether 4.10 comes after 4.9 in a field: it is named as versions are, or a value has three parts, as dates do too.
create or replace function sentidb_store.holds_versions(field text, its_values text[])
returns boolean language sql immutable parallel safe
return field ~* 'version|release|build|firmware'
    or exists (select from unnest(its_values) as value where value ~ '^\s*[vV]?[0-9]+[.-][0-9]+[.-][0-9]');
