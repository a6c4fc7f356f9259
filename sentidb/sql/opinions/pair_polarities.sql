-- One row is a wording that a corpus's lexicon judges by its noun: "high" of a price.
create or replace view sentidb_store.pair_polarities as
select w.corpus_id, w.wording_id, p.noun_id, p.polarity * w.turn as polarity
from sentidb_store.wording_polarities as w
join sentidb_store.version_pairs as p on (p.version_id, p.adjective_id) = (w.version_id, w.word_id)
where w.settled is null and p.noun_id <> 0;
