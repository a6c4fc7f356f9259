-- One row is a kind of disagreement between a corpus's reviews, tokens and counts, with how often it occurs.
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
    owned as not materialized (
        select s.*, r.label, r.corpus_id as review_corpus
        from sentidb_store.sentences as s
        left join sentidb_store.reviews as r using (review_id)
        where s.corpus_id = corpus
    ),
    word_rows as (
        select counted.* from chunks, sentidb_store.count_words(ids) as counted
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
    select 'blocks of reviews whose counts differ from a recount', count(*)
    from sentidb_store.blocks as b, sentidb_store.block_of(b.review_ids) as counted, sentidb_store.mentions_of(b.review_ids) as named
    where corpus_id = corpus and (
        counted is distinct from (b.word_ids, b.signs, b.documents, b.tokens, b.sentences, b.negated)
        or named is distinct from (b.name_ids, b.mentions)
    )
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
    select 'terms that the vocabulary lacks', count(*) from (
        select distinct word_ids[place] as word_id, sentidb_store.term_at(packed_terms, place) as term_id
        from (select word_ids, packed_terms, generate_subscripts(word_ids, 1) as place from owned) as tokens
    ) as used
    where not exists (
        select from sentidb_store.terms as t join sentidb_store.words using (word_id)
        where t.term_id = used.term_id and t.word_id = used.word_id
    )
    union all
    select * from sentidb_store.opinion_problems(corpus)
    union all
    select * from sentidb_store.phrase_problems(corpus)
$$;
