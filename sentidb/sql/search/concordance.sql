-- One row is a word in a sentence that contains it.
create or replace view sentidb.concordance as
select
    c.name as corpus, w.language, w.lemma, w.pos, s.review_id, s.sentence_no,
    sentidb_store.label_of(s.sign) as label,
    coalesce(array_positions(s.word_ids, w.word_id) && s.negated_at::integer[], false) as negated,
    r.item, r.posted_at,
    sentidb_store.sentence_text(s.review_id, r.title, r.text, s.in_title, s.first_char, s.end_char) as text,
    sentidb_store.quote_of(
        s.cleaned, sentidb_store.sentence_text(s.review_id, r.title, r.text, s.in_title, s.first_char, s.end_char)
    ) as quote
from sentidb_store.corpora as c
join sentidb_store.word_counts as n using (corpus_id)
join sentidb_store.words as w using (word_id)
-- The offset keeps this a search of the index for each word. Under a LIMIT the planner would scan all sentences.
cross join lateral (
    select review_id, sentence_no, sign, in_title, first_char, end_char, cleaned, word_ids, negated_at
    from sentidb_store.sentences
    where word_ids @> array[w.word_id] and corpus_id = n.corpus_id
    offset 0
) as s
left join sentidb_store.reviews as r using (review_id);

comment on view sentidb.concordance is 'One row per word and sentence that contains it. Filter by corpus and lemma.';
comment on column sentidb.concordance.corpus is 'Name of the corpus.';
comment on column sentidb.concordance.language is 'Language code, such as en or de.';
comment on column sentidb.concordance.lemma is 'The word''s dictionary form, in lower case.';
comment on column sentidb.concordance.pos is 'Its Universal POS tag.';
comment on column sentidb.concordance.review_id is 'The review''s number in this database.';
comment on column sentidb.concordance.sentence_no is 'Place of the sentence in its review, from 1.';
comment on column sentidb.concordance.label is 'The sentence''s own label if it has one, else its review''s.';
comment on column sentidb.concordance.negated is 'Whether the sentence negates the word at least once.';
comment on column sentidb.concordance.item is 'What was reviewed.';
comment on column sentidb.concordance.posted_at is 'When the review was written.';
comment on column sentidb.concordance.text is 'The sentence as it stands in the review.';
comment on column sentidb.concordance.quote is 'The sentence without markup, entities and misread characters, on one line.';
