-- One row is a wording as a corpus judges it. This view and `pair_polarities` are all that judges an opinion.
-- `settled` is the owner's polarity, or else the review's own. Only where it is null does the lexicon count:
-- first what it has learned of the word with this noun, then `learned`.
create or replace view sentidb_store.wording_polarities as
select
    c.corpus_id, w.wording_id, w.expression_id, w.word_id, w.turn, u.version_id,
    coalesce(phrase.polarity, owned.polarity * w.turn, nullif(w.hundredths, 0) / 100::float8) as settled,
    lexicon.polarity * w.turn as learned
from sentidb_store.corpora as c
left join sentidb_store.lexicon_in_use as u using (corpus_id)
cross join sentidb_store.wordings as w
left join sentidb_store.phrase_polarities as phrase using (corpus_id, language, expression_id)
left join sentidb_store.lexicon_overrides as owned using (corpus_id, word_id)
left join sentidb_store.version_words as lexicon
    on (lexicon.version_id, lexicon.word_id) = (u.version_id, w.word_id) and abs(lexicon.polarity) >= 0.4;
