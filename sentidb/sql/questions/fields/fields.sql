-- One row is a value of a field. Spellings that differ in padding or letter case are one, shown as the commonest.
create or replace view sentidb.fields as
select corpus, field, (array_agg(btrim(value) order by reviews desc, value))[1] as value, sum(reviews)::bigint as reviews
from (
    select c.name as corpus, field, value, count(*) as reviews
    from sentidb_store.corpora as c
    join sentidb_store.reviews as r using (corpus_id)
    cross join sentidb_store.leaves(r.metadata)
    where r.metadata <> '{}'
    group by 1, 2, 3
) as spellings
where sentidb.folded(value) <> ''
group by corpus, field, sentidb.folded(value);

comment on view sentidb.fields is 'One row per value of a column in metadata, by which reviews can be sliced and grouped.';
comment on column sentidb.fields.corpus is 'Name of the corpus.';
comment on column sentidb.fields.field is 'The column''s name in the file. A nested field''s has dots.';
comment on column sentidb.fields.value is 'Its commonest spelling. Padding and letter case make no difference.';
comment on column sentidb.fields.reviews is 'How many reviews have it.';
