-- One row is a form with its analysis.
create or replace view sentidb.terms as
select t.term_id, t.word_id, w.language, t.form, w.lemma, w.pos, t.tag
from sentidb_store.terms as t
-- Left, so that the planner drops the join when only forms are wanted.
left join sentidb_store.words as w using (word_id);

comment on view sentidb.terms is 'One row per form and analysis that any corpus has held. It explains the ids in sentence_terms.';
comment on column sentidb.terms.term_id is 'Its number in this database.';
comment on column sentidb.terms.word_id is 'The number of its language, lemma and word class.';
comment on column sentidb.terms.language is 'Language code, such as en or de.';
comment on column sentidb.terms.form is 'The token as written.';
comment on column sentidb.terms.lemma is 'Its dictionary form, in lower case.';
comment on column sentidb.terms.pos is 'Its Universal POS tag.';
comment on column sentidb.terms.tag is 'The spaCy model''s fine tag.';
