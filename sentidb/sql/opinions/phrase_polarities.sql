-- One row is an expression of several words that has a polarity from an override, or else from the base in use.
create or replace view sentidb_store.phrase_polarities as
select
    corpus_id, language, name_id as expression_id,
    coalesce(avg(polarity * turn) filter (where overrides), avg(polarity * turn)) as polarity
from (
    select corpus_id, language, lemma, polarity, true as overrides
    from sentidb_store.lexicon_overrides join sentidb_store.words using (word_id)
    union all
    select corpus_id, language, lemma, polarity, false
    from sentidb_store.sought_entries
    join sentidb_store.words using (language, lemma)
    join sentidb_store.lexicon_in_use using (corpus_id)
    join sentidb_store.version_languages using (version_id, language)
    join sentidb_store.base_entries using (base_id, word_id, language)
) as entries
join sentidb_store.languages using (language)
cross join lateral (values (lemma, 1), (negator || ' ' || lemma, -1)) as spelt (phrase, turn)
join sentidb_store.opinion_names as n on n.name = phrase
where lemma like '% %'
group by 1, 2, 3;
