-- One row is a word of a lexicon version. The polarity is null for a word that has only counts.
-- Each part names its corpus, version and lemma itself, so that a condition on them reaches its indexes.
create or replace view sentidb_store.version_entries as
-- Words that were frequent enough to judge.
select
    s.version_id, s.corpus_id, s.corpus_name, s.version, s.in_use, w.word_id, w.language, w.lemma, w.pos,
    coalesce(o.polarity, n.polarity, b.polarity) as polarity, b.polarity as base_polarity,
    case when o.polarity is not null then 'override' else coalesce(n.origin, 'base') end as origin,
    n.seed::integer as seed, n.tf_positive, n.tf_negative, n.df, n.delta_tfidf, n.log_odds_z, b.inflection_of
from sentidb_store.version_scopes as s
join sentidb_store.version_words as n using (version_id)
join sentidb_store.words as w using (word_id, language)
left join sentidb_store.base_entries as b using (base_id, word_id)
left join sentidb_store.version_overrides as o using (version_id, word_id)
union all
-- Other words that a person set.
select
    s.version_id, s.corpus_id, s.corpus_name, s.version, s.in_use, w.word_id, w.language, w.lemma, w.pos,
    o.polarity, b.polarity, 'override', 0, null, null, null, null, null, b.inflection_of
from sentidb_store.version_scopes as s
join sentidb_store.version_overrides as o using (version_id)
join sentidb_store.words as w using (word_id, language)
left join sentidb_store.base_entries as b using (base_id, word_id)
where not exists (select from sentidb_store.version_words where version_id = s.version_id and word_id = o.word_id)
union all
-- The rest of the base.
select
    s.version_id, s.corpus_id, s.corpus_name, s.version, s.in_use, w.word_id, w.language, w.lemma, w.pos,
    b.polarity, b.polarity, 'base', 0, null, null, null, null, null, b.inflection_of
from sentidb_store.version_scopes as s
join sentidb_store.base_entries as b using (base_id, language)
join sentidb_store.words as w using (word_id)
where not exists (select from sentidb_store.version_words where version_id = s.version_id and word_id = b.word_id)
    and not exists (select from sentidb_store.version_overrides where version_id = s.version_id and word_id = b.word_id);
