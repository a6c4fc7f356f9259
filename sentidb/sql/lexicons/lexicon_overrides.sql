-- One row is a polarity that a person set.
create or replace view sentidb.lexicon_overrides as
select c.name as corpus, w.language, w.lemma, w.pos, o.polarity, o.note, o.set_at
from sentidb_store.lexicon_overrides as o
join sentidb_store.corpora as c using (corpus_id)
join sentidb_store.words as w using (word_id);

comment on view sentidb.lexicon_overrides is 'One row per polarity that a person set. Every new lexicon version has them.';
comment on column sentidb.lexicon_overrides.corpus is 'Name of the corpus.';
comment on column sentidb.lexicon_overrides.language is 'Language code, such as en or de.';
comment on column sentidb.lexicon_overrides.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.lexicon_overrides.pos is 'Universal POS tag.';
comment on column sentidb.lexicon_overrides.polarity is 'From -1 to 1.';
comment on column sentidb.lexicon_overrides.note is 'The reason given.';
comment on column sentidb.lexicon_overrides.set_at is 'When it was set.';
