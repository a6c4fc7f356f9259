-- One row is an entry of an imported lexicon.
create or replace view sentidb.base_lexicon_entries as
select
    b.name as base, e.language, w.lemma, w.pos, e.polarity,
    e.negative, 1 - e.negative - e.positive as objective, e.positive, e.inflection_of
from sentidb_store.base_lexicons as b
join sentidb_store.base_entries as e using (base_id)
join sentidb_store.words as w using (word_id)
where not b.replaced;

comment on view sentidb.base_lexicon_entries is 'One row per entry of an imported lexicon, unadapted.';
comment on column sentidb.base_lexicon_entries.base is 'Name of the base lexicon.';
comment on column sentidb.base_lexicon_entries.language is 'Language code, such as en or de.';
comment on column sentidb.base_lexicon_entries.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.base_lexicon_entries.pos is 'Universal POS tag.';
comment on column sentidb.base_lexicon_entries.polarity is 'From -1 to 1.';
comment on column sentidb.base_lexicon_entries.negative is 'SentiWordNet''s negative score, as the mean over the word''s senses. Null in other formats.';
comment on column sentidb.base_lexicon_entries.objective is 'SentiWordNet''s objective score.';
comment on column sentidb.base_lexicon_entries.positive is 'SentiWordNet''s positive score.';
comment on column sentidb.base_lexicon_entries.inflection_of is 'The lemma that this is an inflection of, or null.';
