-- One row is a wording with a noun that a corpus's lexicon in use has learned: "thin" of a towel.
create or replace view sentidb_store.taught_pairs as
select corpus_id, wording_id, noun_id, polarity * turn as with_noun
from sentidb_store.lexicon_in_use
join sentidb_store.version_pairs using (version_id)
join sentidb_store.wordings on word_id = adjective_id
where noun_id <> 0;
