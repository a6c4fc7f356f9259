-- One row is a sentence as arrays. Classifiers train on these, and never analyse stored text again.
create or replace view sentidb.sentence_terms as
select
    c.name as corpus, s.review_id, s.sentence_no, s.sign::integer as sign,
    array(select * from sentidb_store.unpack_terms(s.packed_terms)) as term_ids, s.negated_at, s.adjective_at, s.noun_at
from sentidb_store.sentences as s
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.sentence_terms is 'One row per sentence, with its tokens as arrays. The quickest way to feed a model.';
comment on column sentidb.sentence_terms.corpus is 'Name of the corpus.';
comment on column sentidb.sentence_terms.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.sentence_terms.sentence_no is 'Place of the sentence in its review, from 1. A title comes first.';
comment on column sentidb.sentence_terms.sign is 'Its label, or its review''s: 1 is positive, -1 negative, 0 neutral.';
comment on column sentidb.sentence_terms.term_ids is 'Its tokens in order, as ids of the view terms.';
comment on column sentidb.sentence_terms.negated_at is 'Positions of its negated tokens, from 1. Null if there are none.';
comment on column sentidb.sentence_terms.adjective_at is 'Positions of the adjectives that have a noun. Null if there are none.';
comment on column sentidb.sentence_terms.noun_at is 'The position of the noun of each of those adjectives.';
