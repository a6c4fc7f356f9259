-- One row is a word that differs between any two versions of a corpus's lexicon.
create or replace function sentidb.lexicon_diff(corpus text, from_version integer, to_version integer)
returns table (
    language text, lemma text, pos text, change text, old_polarity float8, new_polarity float8, origin text,
    old_tf_positive bigint, old_tf_negative bigint, tf_positive bigint, tf_negative bigint, log_odds_z float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp
as $$
    select d.*
    from sentidb_store.corpora as c
    join sentidb_store.lexicon_versions as n on n.corpus_id = c.corpus_id and n.version = to_version
    left join sentidb_store.lexicon_versions as o on o.corpus_id = c.corpus_id and o.version = from_version
    cross join lateral sentidb_store.version_changes(o.version_id, n.version_id) as d
    where c.name = corpus and (from_version is null or o.version_id is not null)
$$;

comment on function sentidb.lexicon_diff is 'The words that differ between two lexicon versions, as in lexicon_changes. A null from_version stands for the base.';
