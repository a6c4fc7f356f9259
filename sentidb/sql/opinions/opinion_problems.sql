-- One row is a kind of disagreement between a corpus's opinions, its sentences and the vocabulary.
create or replace function sentidb_store.opinion_problems(corpus integer)
returns table (problem text, cases bigint)
language sql stable
as $$
    with stored as not materialized (select * from sentidb_store.review_opinions where corpus_id = corpus),
    analysed as (
        select review_id, max(sentence_no) as sentences from sentidb_store.sentences where corpus_id = corpus group by 1
    )
    select 'reviews whose opinions do not fit their sentences', count(*)
    from stored full join analysed using (review_id)
    where corpus_id is null or sentences is null or sentences < any(sentence_nos)
        or coalesce(cardinality(aspect_ids), 0) <> any(array[
            coalesce(cardinality(wording_ids), 0), coalesce(cardinality(noun_ids), 0),
            coalesce(cardinality(sentence_nos), 0), coalesce(cardinality(spans), 0)
        ])
    union all
    select 'aspects that the vocabulary lacks', count(*)
    from (select distinct unnest(mentions || aspect_ids) as id from stored) as used
    where id <> 0 and not exists (select from sentidb_store.opinion_names where name_id = id)
    union all
    select 'expressions that the vocabulary lacks', count(*)
    from (select distinct unnest(wording_ids) as id from stored) as used
    where not exists (
        select from sentidb_store.wordings join sentidb_store.opinion_names on name_id = expression_id where wording_id = id
    )
    union all
    select * from sentidb_store.voice_problems(corpus)
$$;
