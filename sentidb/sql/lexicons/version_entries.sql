-- One row is a word of a lexicon version: a person's value over what was learned, and that over the base.
-- The polarity is null for a word that has only counts.
create or replace view sentidb_store.version_entries as
select
    v.version_id, e.word_id, w.language, w.lemma, w.pos,
    coalesce(o.polarity, e.polarity, e.base_polarity) as polarity,
    e.base_polarity,
    case when o.polarity is not null then 'override' else coalesce(e.origin, 'base') end as origin,
    coalesce(e.seed, 0) as seed,
    e.tf_positive, e.tf_negative, e.df, e.delta_tfidf, e.log_odds_z, e.inflection_of
from sentidb_store.lexicon_versions as v
-- Lateral, so that a query for one version never reads the base once for each of the others.
cross join lateral (
    select
        word_id, n.polarity, b.polarity as base_polarity, n.origin, n.seed,
        n.tf_positive, n.tf_negative, n.df, n.delta_tfidf, n.log_odds_z, b.inflection_of
    from (select * from sentidb_store.version_words where version_id = v.version_id) as n
    full join (
        select word_id, polarity, inflection_of
        from sentidb_store.version_languages join sentidb_store.base_entries using (base_id, language)
        where version_id = v.version_id
    ) as b using (word_id)
    full join (select word_id from sentidb_store.version_overrides where version_id = v.version_id) as o using (word_id)
) as e
join sentidb_store.words as w using (word_id)
left join sentidb_store.version_overrides as o using (version_id, word_id);
