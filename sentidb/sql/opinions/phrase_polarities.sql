-- One row is an expression of several words whose polarity a corpus's owner has set.
create or replace view sentidb_store.phrase_polarities as
select corpus_id, language, name_id as expression_id, avg(polarity * turn) as polarity
from sentidb_store.lexicon_overrides
join sentidb_store.words using (word_id)
join sentidb_store.languages using (language)
cross join lateral (values (lemma, 1), (negator || ' ' || lemma, -1)) as spelt (phrase, turn)
join sentidb_store.opinion_names as n on n.name = phrase
where lemma like '% %'
group by 1, 2, 3;
