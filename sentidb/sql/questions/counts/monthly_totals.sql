-- One row is one item's text of one month and label.
create or replace view sentidb.monthly_totals as
select
    r.corpus, r.language, r.item, date_trunc('month', r.posted_at at time zone 'UTC')::date as month,
    sentidb_store.label_of(d.sign) as label,
    sum(d.tokens) as tokens, sum(d.sentences) as sentences, count(*) as documents
from sentidb_store.documents as d
join sentidb.reviews as r using (review_id)
group by 1, 2, 3, 4, 5;

comment on view sentidb.monthly_totals is 'The denominators of monthly_word_counts.';
comment on column sentidb.monthly_totals.corpus is 'Name of the corpus.';
comment on column sentidb.monthly_totals.language is 'Language code, such as en or de.';
comment on column sentidb.monthly_totals.item is 'What was reviewed.';
comment on column sentidb.monthly_totals.month is 'First day of the month, in UTC. Null for reviews without a date.';
comment on column sentidb.monthly_totals.label is 'The label of the sentences counted.';
comment on column sentidb.monthly_totals.tokens is 'All their tokens.';
comment on column sentidb.monthly_totals.sentences is 'All the sentences.';
comment on column sentidb.monthly_totals.documents is 'Reviews that they belong to.';
