-- One row is a sentence.
create or replace view sentidb.sentences as
select
    c.name as corpus, s.review_id, s.sentence_no,
    sentidb_store.sentence_text(s.review_id, r.title, r.text, s.in_title, s.first_char, s.end_char) as text,
    sentidb_store.label_of(s.sign) as label,
    sentidb_store.quote_of(
        s.cleaned, sentidb_store.sentence_text(s.review_id, r.title, r.text, s.in_title, s.first_char, s.end_char)
    ) as quote
from sentidb_store.sentences as s
join sentidb_store.corpora as c using (corpus_id)
-- Left, so that the planner drops the join when nobody asks for the text.
left join sentidb_store.reviews as r using (review_id);

comment on view sentidb.sentences is 'One row per sentence.';
comment on column sentidb.sentences.corpus is 'Name of the corpus.';
comment on column sentidb.sentences.review_id is 'The review''s number in this database. An edited review gets a new one.';
comment on column sentidb.sentences.sentence_no is 'Place of the sentence in its review, from 1. A title comes first.';
comment on column sentidb.sentences.text is 'The sentence as it stands in the review.';
comment on column sentidb.sentences.label is 'Its own label if it has one, else its review''s.';
comment on column sentidb.sentences.quote is 'The sentence without markup, entities and misread characters, on one line.';
