-- One row is a kind of disagreement between a corpus's reviews, sentences and counts, with how often it occurs.
create or replace function sentidb_store.corpus_problems(corpus integer)
returns table (problem text, cases bigint)
language sql stable
as $$
    with chunks as (
        -- Counts add up, so recounting in parts bounds the memory.
        select array_agg(review_id) as ids
        from sentidb_store.reviews where corpus_id = corpus
        group by review_id / 20000
    ),
    -- Whole blocks are quick to add up, and `block_problems` compares them with their documents.
    chunks_of_blocks as (
        select array_agg(review_id) as ids
        from sentidb_store.reviews
        left join (
            select block_id, unnest(review_ids) as review_id from sentidb_store.blocks where corpus_id = corpus
        ) as summed using (review_id)
        where corpus_id = corpus
        group by coalesce(block_id / 25, -1 - review_id / 20000)
    ),
    owned as not materialized (
        select s.*, r.label, r.corpus_id as review_corpus
        from sentidb_store.sentences as s
        left join sentidb_store.reviews as r using (review_id)
        where s.corpus_id = corpus
    ),
    word_rows as (
        select counted.* from chunks_of_blocks, sentidb_store.count_words(ids) as counted
        union all
        select
            word_id, -tf_positive, -tf_negative, -df_positive, -df_negative,
            -sentences_positive, -sentences_negative, -sentences_other, -negated_positive, -negated_negative
        from sentidb_store.word_counts where corpus_id = corpus
    ),
    pair_rows as (
        select counted.* from chunks, sentidb_store.count_pairs(ids) as counted
        union all
        select
            noun_id, adjective_id, -sentences_positive, -sentences_negative, -sentences_other,
            -negated_positive, -negated_negative, -negated_other
        from sentidb_store.pair_counts where corpus_id = corpus
    ),
    class_rows as (
        select counted.* from chunks, sentidb_store.count_classes(ids) as counted
        union all
        select
            language, -tokens_positive, -tokens_negative, -tokens_other,
            -sentences_positive, -sentences_negative, -sentences_other, -documents_positive, -documents_negative
        from sentidb_store.class_counts where corpus_id = corpus
    )
    select 'words whose counts differ from a recount', count(*) from (
        select from word_rows group by word_id
        having (
            sum(tf_positive), sum(tf_negative), sum(df_positive), sum(df_negative), sum(sentences_positive),
            sum(sentences_negative), sum(sentences_other), sum(negated_positive), sum(negated_negative)
        ) <> (0, 0, 0, 0, 0, 0, 0, 0, 0)
    ) as wrong
    union all
    select 'pairs whose counts differ from a recount', count(*) from (
        select from pair_rows group by noun_id, adjective_id
        having (
            sum(sentences_positive), sum(sentences_negative), sum(sentences_other),
            sum(negated_positive), sum(negated_negative), sum(negated_other)
        ) <> (0, 0, 0, 0, 0, 0)
    ) as wrong
    union all
    select 'languages whose totals differ from a recount', count(*) from (
        select from class_rows group by language
        having (
            sum(tokens_positive), sum(tokens_negative), sum(tokens_other), sum(sentences_positive),
            sum(sentences_negative), sum(sentences_other), sum(documents_positive), sum(documents_negative)
        ) <> (0, 0, 0, 0, 0, 0, 0, 0)
    ) as wrong
    union all
    select 'sentences without a review, or with another label than it', count(*) from owned
    where review_corpus is distinct from corpus
        or (not own_label and sentidb_store.label_of(sign) is distinct from label)
    union all
    select 'reviews with a gap in their sentences', count(*) from (
        select from owned group by review_id having max(sentence_no) <> count(*)
    ) as wrong
    union all
    select 'pieces of long reviews that differ from their text', count(*)
    from chunks, lateral (
        select * from sentidb_store.pieces_of(ids) except select * from sentidb_store.text_pieces where review_id = any(ids)
    ) as wrong
$$;
