-- One row is an adjective with a noun, in a sentence that pairs them.
create or replace view sentidb.pair_concordance as
select
    c.name as corpus, noun.language, adjective.lemma as adjective, noun.lemma as noun, s.review_id, s.sentence_no,
    sentidb_store.label_of(s.sign) as label, s.negated, r.item, r.posted_at,
    sentidb_store.sentence_text(s.review_id, r.title, r.text, s.in_title, s.first_char, s.end_char) as text,
    sentidb_store.quote_of(
        s.cleaned, sentidb_store.sentence_text(s.review_id, r.title, r.text, s.in_title, s.first_char, s.end_char)
    ) as quote
from sentidb_store.corpora as c
join sentidb_store.pair_counts as p using (corpus_id)
join sentidb_store.words as adjective on adjective.word_id = p.adjective_id
join sentidb_store.words as noun on noun.word_id = p.noun_id
-- The offset keeps this a search of the index for each pair.
cross join lateral (
    select review_id, sentence_no, sign, in_title, first_char, end_char, cleaned, paired.negated
    from sentidb_store.sentences
    cross join lateral (
        select coalesce(bool_or(place.adjective = any(negated_at)), false) as negated
        from unnest(adjective_at, noun_at) as place (adjective, noun)
        where word_ids[place.adjective] = adjective.word_id and word_ids[place.noun] = noun.word_id
        having count(*) > 0
    ) as paired
    where word_ids @> array[adjective.word_id, noun.word_id] and corpus_id = p.corpus_id
    offset 0
) as s
left join sentidb_store.reviews as r using (review_id);

comment on view sentidb.pair_concordance is 'One row per adjective, noun and sentence that pairs them. Filter by corpus, and adjective or noun.';
comment on column sentidb.pair_concordance.corpus is 'Name of the corpus.';
comment on column sentidb.pair_concordance.language is 'Language code, such as en or de.';
comment on column sentidb.pair_concordance.adjective is 'The adjective''s lemma.';
comment on column sentidb.pair_concordance.noun is 'The noun''s lemma.';
comment on column sentidb.pair_concordance.review_id is 'The review''s number in this database.';
comment on column sentidb.pair_concordance.sentence_no is 'Place of the sentence in its review, from 1.';
comment on column sentidb.pair_concordance.label is 'The sentence''s own label if it has one, else its review''s.';
comment on column sentidb.pair_concordance.negated is 'Whether the sentence negates the adjective.';
comment on column sentidb.pair_concordance.item is 'What was reviewed.';
comment on column sentidb.pair_concordance.posted_at is 'When the review was written.';
comment on column sentidb.pair_concordance.text is 'The sentence as it stands in the review.';
comment on column sentidb.pair_concordance.quote is 'The sentence without markup, entities and misread characters, on one line.';
