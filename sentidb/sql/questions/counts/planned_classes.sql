-- One row is a language with its classes' sizes, counted as a `counting_plan` says.
create or replace function sentidb_store.planned_classes(
    corpus integer, subtract boolean, review_ids bigint[], in_language text
)
returns setof sentidb_store.class_counts language sql stable parallel safe
as $$
    select
        corpus, language,
        abs(coalesce(running.tokens_positive, 0) - coalesce(counted.tokens_positive, 0)),
        abs(coalesce(running.tokens_negative, 0) - coalesce(counted.tokens_negative, 0)),
        abs(coalesce(running.tokens_other, 0) - coalesce(counted.tokens_other, 0)),
        abs(coalesce(running.sentences_positive, 0) - coalesce(counted.sentences_positive, 0)),
        abs(coalesce(running.sentences_negative, 0) - coalesce(counted.sentences_negative, 0)),
        abs(coalesce(running.sentences_other, 0) - coalesce(counted.sentences_other, 0)),
        abs(coalesce(running.documents_positive, 0) - coalesce(counted.documents_positive, 0)),
        abs(coalesce(running.documents_negative, 0) - coalesce(counted.documents_negative, 0))
    from (
        select * from sentidb_store.class_counts
        where subtract and corpus_id = corpus and language = coalesce(in_language, language)
    ) as running
    full join sentidb_store.count_classes(review_ids) as counted using (language)
$$;
