-- One row is a word, counted as a `counting_plan` says.
create or replace function sentidb_store.planned_words(
    corpus integer, subtract boolean, review_ids bigint[], in_language text
)
returns setof sentidb_store.word_counts language sql stable parallel safe
as $$
    select corpus, counted.* from sentidb_store.count_words(review_ids) as counted where not subtract
    union all
    select
        corpus, word_id,
        running.tf_positive - coalesce(counted.tf_positive, 0),
        running.tf_negative - coalesce(counted.tf_negative, 0),
        running.df_positive - coalesce(counted.df_positive, 0),
        running.df_negative - coalesce(counted.df_negative, 0),
        running.sentences_positive - coalesce(counted.sentences_positive, 0),
        running.sentences_negative - coalesce(counted.sentences_negative, 0),
        running.sentences_other - coalesce(counted.sentences_other, 0),
        running.negated_positive - coalesce(counted.negated_positive, 0),
        running.negated_negative - coalesce(counted.negated_negative, 0)
    from sentidb_store.word_counts as running
    left join sentidb_store.count_words(review_ids) as counted using (word_id)
    where subtract and corpus_id = corpus
        and (in_language is null or word_id in (select word_id from sentidb_store.words where language = in_language))
$$;
