-- One row is a kind of disagreement between a corpus's noted phrases and its sentences, with how often it occurs.
create or replace function sentidb_store.phrase_problems(corpus integer)
returns table (problem text, cases bigint)
language sql stable
as $$
    with list as (select cardinality(uses) as reach from sentidb_store.phrase_lists where corpus_id = corpus),
    noted as materialized (select review_id from sentidb_store.review_phrases where corpus_id = corpus),
    -- To read all would take longer than the rest of the check.
    sample as materialized (select sentidb_store.sampled(array(select review_id from noted), 1000) as ids),
    stored as materialized (select n.* from list, sample, sentidb_store.noted_phrases(corpus, ids, reach) as n),
    recounted as materialized (
        select r.* from sample, sentidb_store.read_phrases(ids, 2, null) as r
        where words in (select word_ids from sentidb_store.phrase_spellings where corpus_id = corpus)
    )
    select 'phrases whose counts differ from a recount', count(*)
    from ((table stored except table recounted) union (table recounted except table stored)) as wrong
    union all
    select 'phrases noted without a review', count(*)
    from noted as n where not exists (select from sentidb_store.reviews as r where r.review_id = n.review_id)
$$;
