-- One row is a word in one item's text of one month and label.
create or replace view sentidb.monthly_word_counts as
select corpus, cell.language, item, month, label, w.lemma, w.pos, n.tokens, n.negated, n.sentences, n.documents
from (
    select
        c.name as corpus, r.language, r.item, date_trunc('month', r.posted_at at time zone 'UTC')::date as month,
        sentidb_store.label_of(d.sign) as label, min(d.sign) as sign, array_agg(review_id) as review_ids
    from sentidb_store.corpora as c
    join sentidb_store.reviews as r using (corpus_id)
    -- Looked up one by one, so that a filter on the item never reads all documents.
    cross join lateral (select sign from sentidb_store.documents where review_id = r.review_id offset 0) as d
    group by 1, 2, 3, 4, 5
) as cell
-- A small table of words for each cell is several times as fast as one for all cells.
cross join lateral (
    select
        word_id, sum(coalesce(sentidb_store.unpacked(counts, 'tokens'), 1)) as tokens,
        sum(coalesce(sentidb_store.unpacked(counts, 'negated'), 0)) as negated,
        sum(coalesce(sentidb_store.unpacked(counts, 'sentences'), 1)) as sentences, count(*) as documents
    from (
        select unnest(word_ids) as word_id, unnest(counts) as counts
        from sentidb_store.documents
        where review_id = any(cell.review_ids) and sign is not distinct from cell.sign
    ) as each_use
    group by word_id
) as n
left join sentidb_store.words as w using (word_id);

comment on view sentidb.monthly_word_counts is 'Counts that BI tools may sum over items, months and labels, unlike scores. A filter on item or month reads only those reviews. For one lemma, monthly_lemma_counts is quicker.';
comment on column sentidb.monthly_word_counts.corpus is 'Name of the corpus.';
comment on column sentidb.monthly_word_counts.language is 'Language code, such as en or de.';
comment on column sentidb.monthly_word_counts.item is 'What was reviewed.';
comment on column sentidb.monthly_word_counts.month is 'First day of the month, in UTC. Null for reviews without a date.';
comment on column sentidb.monthly_word_counts.label is 'The label of the sentences counted.';
comment on column sentidb.monthly_word_counts.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.monthly_word_counts.pos is 'Universal POS tag.';
comment on column sentidb.monthly_word_counts.tokens is 'Uses of the word.';
comment on column sentidb.monthly_word_counts.negated is 'How many of them are negated.';
comment on column sentidb.monthly_word_counts.sentences is 'Sentences that contain it.';
comment on column sentidb.monthly_word_counts.documents is 'Documents that contain it. A document is a review''s sentences that share one label.';
