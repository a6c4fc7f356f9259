-- One row is a wording as a corpus judges it. This view and `pair_polarities` are all that judges an opinion.
-- `settled` is the owner's polarity, or else the review's own if that is clear. Where it is null, what the lexicon
-- has learned of the word with this noun comes first, and then `otherwise`.
create or replace view sentidb_store.wording_polarities as
select
    c.corpus_id, w.wording_id, w.expression_id, w.word_id, w.turn, u.version_id,
    coalesce(
        phrase.polarity, owned.polarity * w.turn, case when abs(w.hundredths) > 35 then w.hundredths / 100::float8 end
    ) as settled,
    coalesce(nullif(w.hundredths, 0) / 100::float8, sense.polarity * w.turn, base.polarity * w.turn) as otherwise
from sentidb_store.corpora as c
left join sentidb_store.lexicon_in_use as u using (corpus_id)
cross join sentidb_store.wordings as w
left join sentidb_store.phrase_polarities as phrase using (corpus_id, language, expression_id)
left join sentidb_store.lexicon_overrides as owned using (corpus_id, word_id)
left join sentidb_store.version_pairs as sense
    on (sense.version_id, sense.adjective_id, sense.noun_id) = (u.version_id, w.word_id, 0) and w.predicative
left join sentidb_store.version_languages as l on (l.version_id, l.language) = (u.version_id, w.language)
left join sentidb_store.base_entries as base
    on (base.base_id, base.word_id) = (l.base_id, w.word_id) and w.hundredths = 0 and abs(base.polarity) >= 0.3;
