-- One row is a language of a lexicon version, with all that a query may choose the version by.
create or replace view sentidb_store.version_scopes as
select
    version_id, corpus_id, c.name as corpus_name, v.version, l.language, l.base_id,
    version_id in (select version_id from sentidb_store.lexicon_in_use) as in_use
from sentidb_store.corpora as c
join sentidb_store.lexicon_versions as v using (corpus_id)
join sentidb_store.version_languages as l using (version_id);
