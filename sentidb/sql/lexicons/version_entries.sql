-- One row is a word of a lexicon version: a person's value over what was learned, and that over the base.
-- The polarity is null for a word that has only counts. Plain joins let a condition on a word use the indexes.
create or replace view sentidb_store.version_entries as
select
    l.version_id, w.word_id, w.language, w.lemma, w.pos,
    coalesce(o.polarity, n.polarity, b.polarity) as polarity,
    b.polarity as base_polarity,
    case when o.polarity is not null then 'override' else coalesce(n.origin, 'base') end as origin,
    coalesce(n.seed, 0) as seed,
    n.tf_positive, n.tf_negative, n.df, n.delta_tfidf, n.log_odds_z, b.inflection_of
from sentidb_store.version_languages as l
join sentidb_store.words as w on w.language = l.language
left join sentidb_store.version_words as n on n.version_id = l.version_id and n.word_id = w.word_id
left join sentidb_store.version_overrides as o on o.version_id = l.version_id and o.word_id = w.word_id
left join sentidb_store.base_entries as b on b.base_id = l.base_id and b.word_id = w.word_id
where n.word_id is not null or o.word_id is not null or b.word_id is not null;
