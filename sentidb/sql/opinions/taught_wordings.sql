-- One row is a wording of which a corpus's owner or its lexicon in use says something, whatever its noun.
create or replace view sentidb_store.taught_wordings as
select
    corpus_id, wording_id,
    coalesce(max(polarity) filter (where source = 'phrase'), max(polarity) filter (where source = 'override')) as owned,
    coalesce(max(polarity) filter (where source = 'sense'), max(polarity) filter (where source = 'base')) as learned
from (
    select corpus_id, wording_id, 'phrase' as source, polarity
    from sentidb_store.phrase_polarities join sentidb_store.wordings using (language, expression_id)
    union all
    select corpus_id, wording_id, 'override', polarity * turn
    from sentidb_store.lexicon_overrides join sentidb_store.wordings using (word_id)
    union all
    select corpus_id, wording_id, 'sense', polarity * turn
    from sentidb_store.lexicon_in_use
    join sentidb_store.version_pairs using (version_id)
    join sentidb_store.wordings on word_id = adjective_id
    where noun_id = 0 and predicative
    union all
    select corpus_id, wording_id, 'base', polarity * turn
    from sentidb_store.lexicon_in_use
    join sentidb_store.version_languages using (version_id)
    join sentidb_store.base_entries using (base_id, language)
    join sentidb_store.wordings using (word_id)
    where hundredths = 0 and abs(polarity) >= 0.3
) as taught
group by corpus_id, wording_id;
