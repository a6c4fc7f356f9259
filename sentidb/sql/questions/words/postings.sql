-- How many sentences the index lists for these words. It spans all corpora.
create or replace function sentidb_store.postings(word_ids integer[])
returns numeric language sql stable parallel safe
return (
    select coalesce(sum(sentences_positive + sentences_negative + sentences_other), 0)
    from sentidb_store.word_counts
    where corpus_id = any(array(select corpus_id from sentidb_store.corpora)) and word_id = any(word_ids)
);
