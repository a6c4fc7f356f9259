-- One row is a version of a corpus's lexicon.
create or replace view sentidb.lexicon_versions as
select
    c.name as corpus, v.version, u.version_id is not null as in_use, coalesce(u.pinned, false) as pinned,
    v.created_at, v.cause, l.bases, l.languages, l.documents_positive, l.documents_negative,
    n.shifted, n.learned, n.seeds,
    (select count(*) from sentidb_store.version_overrides where version_id = v.version_id) as overrides,
    (
        select count(*) from (
            select from sentidb_store.version_pairs where version_id = v.version_id and noun_id <> 0
            group by adjective_id having min(polarity) < 0 and max(polarity) > 0
        ) as with_both_signs
    ) as ambiguous_adjectives,
    v.settings, l.min_df, v.last_change, c.last_change - v.last_change as changes_since, v.analyser_version
from sentidb_store.lexicon_versions as v
join sentidb_store.corpora as c using (corpus_id)
left join sentidb_store.lexicon_in_use as u using (corpus_id, version_id)
cross join lateral (
    select
        array_remove(array_agg(distinct b.name), null) as bases,
        array_agg(language order by language) as languages,
        sum(documents_positive)::bigint as documents_positive,
        sum(documents_negative)::bigint as documents_negative,
        jsonb_object_agg(language, min_df) as min_df
    from sentidb_store.version_languages
    left join sentidb_store.base_lexicons as b using (base_id)
    where version_id = v.version_id
) as l
cross join lateral (
    select
        count(*) filter (where origin = 'shifted') as shifted,
        count(*) filter (where origin = 'learned') as learned,
        count(*) filter (where seed <> 0) as seeds
    from sentidb_store.version_words where version_id = v.version_id
) as n;

comment on view sentidb.lexicon_versions is 'One row per lexicon version that is kept, with its settings and the data that it saw.';
comment on column sentidb.lexicon_versions.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon_versions.version is 'Number of the version, counted for each corpus.';
comment on column sentidb.lexicon_versions.in_use is 'Whether the view "lexicon" shows this version.';
comment on column sentidb.lexicon_versions.pinned is 'Whether it stays in use when newer versions are made.';
comment on column sentidb.lexicon_versions.created_at is 'When it was made.';
comment on column sentidb.lexicon_versions.cause is 'What made it: recompute, schedule or override.';
comment on column sentidb.lexicon_versions.bases is 'The base lexicons that it adapts.';
comment on column sentidb.lexicon_versions.languages is 'The languages that the corpus had.';
comment on column sentidb.lexicon_versions.documents_positive is 'Positive documents that it was learned from.';
comment on column sentidb.lexicon_versions.documents_negative is 'Negative documents that it was learned from.';
comment on column sentidb.lexicon_versions.shifted is 'Words of the base whose polarity was shifted.';
comment on column sentidb.lexicon_versions.learned is 'Words whose polarity comes from the counts.';
comment on column sentidb.lexicon_versions.seeds is 'Seed words, of both classes.';
comment on column sentidb.lexicon_versions.overrides is 'Words whose polarity a person set.';
comment on column sentidb.lexicon_versions.ambiguous_adjectives is 'Adjectives whose sign depends on the noun.';
comment on column sentidb.lexicon_versions.settings is 'The settings that it was learned with.';
comment on column sentidb.lexicon_versions.min_df is 'For each language, the documents that a word had to be in.';
comment on column sentidb.lexicon_versions.last_change is 'The number of the last change to the corpus that it saw.';
comment on column sentidb.lexicon_versions.changes_since is 'Batches of reviews added or removed since.';
comment on column sentidb.lexicon_versions.analyser_version is 'The analysis that its counts came from.';
