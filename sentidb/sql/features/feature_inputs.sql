-- One row is all that features depend on: tokens, and their terms with frozen weights. Here it is one review under
-- the lexicon in use. Training and `classify` build rows of this type from many documents and a model's weights.
create or replace view sentidb_store.feature_inputs as
select
    r.review_id,
    tokens.token_documents, tokens.token_sentences, tokens.token_terms,
    terms.term_ids, terms.word_ids, terms.polarities, terms.delta_tfidfs, terms.seeds,
    terms.forms, terms.lemmas, terms.word_classes, terms.tags
from sentidb_store.reviews as r
left join sentidb_store.lexicon_in_use as u using (corpus_id)
cross join lateral (
    select array_agg(1) as token_documents, array_agg(sentence_no) as token_sentences, array_agg(term_id) as token_terms
    from sentidb_store.sentences, sentidb_store.unpack_terms(packed_terms)
    where review_id = r.review_id
) as tokens
cross join lateral (
    select
        array_agg(t.term_id) as term_ids, array_agg(t.word_id) as word_ids,
        array_agg(coalesce(l.polarity, 0)) as polarities, array_agg(coalesce(l.delta_tfidf, 0)) as delta_tfidfs,
        array_agg(coalesce(l.seed, 0) <> 0) as seeds,
        array_agg(t.form) as forms, array_agg(w.lemma) as lemmas, array_agg(w.pos) as word_classes,
        array_agg(t.tag) as tags
    from sentidb_store.terms as t
    join sentidb_store.words as w using (word_id)
    -- The limit makes this a look-up by word. Joined freely, the whole lexicon could be read for each review.
    left join lateral (
        select polarity, delta_tfidf, seed from sentidb_store.lexicon_weights
        where version_id = u.version_id and word_id = t.word_id and sentidb.is_content_word(w.pos)
        limit 1
    ) as l on true
    where t.term_id = any(tokens.token_terms)
) as terms;
