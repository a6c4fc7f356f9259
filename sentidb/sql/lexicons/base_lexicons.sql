-- One row is an imported lexicon.
create or replace view sentidb.base_lexicons as
select
    name, format,
    array(select jsonb_object_keys(entries) order by 1) as languages,
    (select max(value::integer) from jsonb_each_text(entries)) as entries,
    source, licence, imported_at
from sentidb_store.base_lexicons
where not replaced;

comment on view sentidb.base_lexicons is 'One row per imported lexicon that a corpus can adapt.';
comment on column sentidb.base_lexicons.name is 'The name to give to --base.';
comment on column sentidb.base_lexicons.format is 'The format that it was read from.';
comment on column sentidb.base_lexicons.languages is 'The languages that it serves.';
comment on column sentidb.base_lexicons.entries is 'Its lemmas with their word classes, in its largest language. Inflections do not count.';
comment on column sentidb.base_lexicons.source is 'The files or addresses that it came from.';
comment on column sentidb.base_lexicons.licence is 'Its licence, where it was fetched from its publisher.';
comment on column sentidb.base_lexicons.imported_at is 'When it was imported.';
