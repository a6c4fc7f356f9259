-- One row is a word that differs between a lexicon version and the one kept before it.
create or replace view sentidb.lexicon_changes as
select
    c.name as corpus, before.version as from_version, v.version as to_version, d.language, d.lemma, d.pos,
    d.change, d.old_polarity, d.new_polarity, d.origin, d.old_tf_positive, d.old_tf_negative,
    d.tf_positive, d.tf_negative, d.log_odds_z
from sentidb_store.lexicon_versions as v
join sentidb_store.corpora as c using (corpus_id)
left join lateral (
    select version_id, version from sentidb_store.lexicon_versions
    where corpus_id = v.corpus_id and version < v.version
    order by version desc limit 1
) as before on true
cross join lateral sentidb_store.version_changes(before.version_id, v.version_id) as d;

comment on view sentidb.lexicon_changes is 'One row per word that differs between a lexicon version and the one kept before it. For any two, call lexicon_diff.';
comment on column sentidb.lexicon_changes.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon_changes.from_version is 'The earlier version. Null for the oldest, which is compared with its base.';
comment on column sentidb.lexicon_changes.to_version is 'The later version.';
comment on column sentidb.lexicon_changes.language is 'Language code, such as en or de.';
comment on column sentidb.lexicon_changes.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.lexicon_changes.pos is 'Universal POS tag.';
comment on column sentidb.lexicon_changes.change is 'entered, left, flipped, or moved by at least 0.1 with the same sign.';
comment on column sentidb.lexicon_changes.old_polarity is 'Its polarity before, or null.';
comment on column sentidb.lexicon_changes.new_polarity is 'Its polarity after, or null.';
comment on column sentidb.lexicon_changes.origin is 'Where the new polarity comes from: base, shifted, learned or override.';
comment on column sentidb.lexicon_changes.old_tf_positive is 'Its tokens in positive text before. Null where it was too rare to judge.';
comment on column sentidb.lexicon_changes.old_tf_negative is 'Its tokens in negative text before.';
comment on column sentidb.lexicon_changes.tf_positive is 'Its tokens in positive text after. Null where it is too rare to judge.';
comment on column sentidb.lexicon_changes.tf_negative is 'Its tokens in negative text after.';
comment on column sentidb.lexicon_changes.log_odds_z is 'The z-score of its log odds ratio after. Above 0 is positive.';
