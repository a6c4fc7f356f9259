-- One row is a finding that a schedule reported, as it stood then.
create or replace view sentidb.alerts as
select
    c.name as corpus, a.about, a.place, a.raised_at, a.alert_id, a.kind, a.item, a.watched, a.reviews,
    a.reviews_in_place, a.reviews::float8 / a.reviews_in_place as share, a.share_before, a.compared_with,
    (
        select s.quote
        from unnest(a.review_ids, a.sentence_nos) with ordinality as shown (review_id, sentence_no, rank)
        join sentidb.sentences as s using (review_id, sentence_no)
        order by rank limit 1
    ) as quote,
    (
        select status from sentidb_store.deliveries where alert_id = a.alert_id
        order by array_position(array['waiting', 'unconfirmed', 'sent'], status) limit 1
    ) as delivery
from sentidb_store.alerts as a
join sentidb_store.corpora as c using (corpus_id);

comment on view sentidb.alerts is 'One row per finding that a schedule reported, with its figures at that time.';
comment on column sentidb.alerts.corpus is 'Name of the corpus.';
comment on column sentidb.alerts.about is 'What rose.';
comment on column sentidb.alerts.place is 'Where it rose: a period''s first day, or a field''s value.';
comment on column sentidb.alerts.raised_at is 'When it was first found.';
comment on column sentidb.alerts.alert_id is 'Number of the alert.';
comment on column sentidb.alerts.kind is 'complaint, or mention for a word or phrase that is not mostly used in complaints.';
comment on column sentidb.alerts.item is 'The item in whose reviews it rose. Null for the whole corpus.';
comment on column sentidb.alerts.watched is 'The period or field that place belongs to.';
comment on column sentidb.alerts.reviews is 'The reviews that it rests on.';
comment on column sentidb.alerts.reviews_in_place is 'All reviews of that place.';
comment on column sentidb.alerts.share is 'reviews / reviews_in_place.';
comment on column sentidb.alerts.share_before is 'The share in the reviews that it was compared with.';
comment on column sentidb.alerts.compared_with is 'Which reviews those are: earlier or others.';
comment on column sentidb.alerts.quote is 'A sentence from one of its reviews.';
comment on column sentidb.alerts.delivery is 'sent; waiting, if an address has yet to take it; unconfirmed, if a runner is sending it or died doing so. Null without an address.';
