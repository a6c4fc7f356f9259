-- Add stored reviews to the counts (direction 1) or take them out (-1), and log the change.
-- A load brings the reviews' documents and counts. Others leave them to be counted here.
create or replace function sentidb_store.record_change(
    corpus integer, review_ids bigint[], direction integer,
    word_rows sentidb_store.word_counts[] default null, pair_rows sentidb_store.pair_counts[] default null
)
returns void language plpgsql
set enable_seqscan = off set jit = off set work_mem = '128MB'
as $$
declare
    class_rows sentidb_store.class_counts[];
    change bigint;
begin
    if direction = 1 then
        insert into sentidb_store.text_pieces select * from sentidb_store.pieces_of(review_ids)
        on conflict (review_id, piece_no) do update set text = excluded.text;
    end if;

    -- Counted before the corpus is locked, so that writers take turns only for the short part.
    if word_rows is null then
        -- Whoever changes the labels of sentences has removed their documents.
        insert into sentidb_store.documents
        select * from sentidb_store.documents_of(array(
            select unnest(review_ids)
            except select review_id from sentidb_store.documents where review_id = any(review_ids)
        ));
        word_rows := array(
            select row(corpus, counted.*)::sentidb_store.word_counts from sentidb_store.count_words(review_ids) as counted
        );
        pair_rows := array(
            select row(corpus, counted.*)::sentidb_store.pair_counts from sentidb_store.count_pairs(review_ids) as counted
        );
    end if;
    class_rows := array(
        select row(corpus, counted.*)::sentidb_store.class_counts from sentidb_store.count_classes(review_ids) as counted
    );

    update sentidb_store.corpora set last_change = last_change + 1 where corpus_id = corpus
    returning last_change into strict change;

    insert into sentidb_store.changes (corpus_id, change_no, added, removed)
    values (
        corpus, change,
        case direction when 1 then review_ids else '{}' end,
        case direction when -1 then review_ids else '{}' end
    );

    insert into sentidb_store.word_counts as t
    select
        corpus, word_id, direction * tf_positive, direction * tf_negative, direction * df_positive,
        direction * df_negative, direction * sentences_positive, direction * sentences_negative,
        direction * sentences_other, direction * negated_positive, direction * negated_negative
    from unnest(word_rows)
    order by word_id
    on conflict (corpus_id, word_id) do update set
        tf_positive = t.tf_positive + excluded.tf_positive,
        tf_negative = t.tf_negative + excluded.tf_negative,
        df_positive = t.df_positive + excluded.df_positive,
        df_negative = t.df_negative + excluded.df_negative,
        sentences_positive = t.sentences_positive + excluded.sentences_positive,
        sentences_negative = t.sentences_negative + excluded.sentences_negative,
        sentences_other = t.sentences_other + excluded.sentences_other,
        negated_positive = t.negated_positive + excluded.negated_positive,
        negated_negative = t.negated_negative + excluded.negated_negative;

    insert into sentidb_store.pair_counts as t
    select
        corpus, noun_id, adjective_id, direction * sentences_positive, direction * sentences_negative,
        direction * sentences_other, direction * negated_positive, direction * negated_negative,
        direction * negated_other
    from unnest(pair_rows)
    order by noun_id, adjective_id
    on conflict (corpus_id, noun_id, adjective_id) do update set
        sentences_positive = t.sentences_positive + excluded.sentences_positive,
        sentences_negative = t.sentences_negative + excluded.sentences_negative,
        sentences_other = t.sentences_other + excluded.sentences_other,
        negated_positive = t.negated_positive + excluded.negated_positive,
        negated_negative = t.negated_negative + excluded.negated_negative,
        negated_other = t.negated_other + excluded.negated_other;

    insert into sentidb_store.class_counts as t
    select
        corpus, language, direction * tokens_positive, direction * tokens_negative, direction * tokens_other,
        direction * sentences_positive, direction * sentences_negative, direction * sentences_other,
        direction * documents_positive, direction * documents_negative
    from unnest(class_rows)
    order by language
    on conflict (corpus_id, language) do update set
        tokens_positive = t.tokens_positive + excluded.tokens_positive,
        tokens_negative = t.tokens_negative + excluded.tokens_negative,
        tokens_other = t.tokens_other + excluded.tokens_other,
        sentences_positive = t.sentences_positive + excluded.sentences_positive,
        sentences_negative = t.sentences_negative + excluded.sentences_negative,
        sentences_other = t.sentences_other + excluded.sentences_other,
        documents_positive = t.documents_positive + excluded.documents_positive,
        documents_negative = t.documents_negative + excluded.documents_negative;

    if direction = -1 then
        delete from sentidb_store.documents where review_id = any(review_ids);
        delete from sentidb_store.review_phrases where review_id = any(review_ids);
        perform sentidb_store.drop_blocks(corpus, review_ids);
        delete from sentidb_store.word_counts
        where corpus_id = corpus and word_id in (select word_id from unnest(word_rows))
            and sentences_positive + sentences_negative + sentences_other = 0;
        delete from sentidb_store.pair_counts
        where corpus_id = corpus and (noun_id, adjective_id) in (select noun_id, adjective_id from unnest(pair_rows))
            and sentences_positive + sentences_negative + sentences_other = 0;
        delete from sentidb_store.class_counts
        where corpus_id = corpus and sentences_positive + sentences_negative + sentences_other = 0;
    end if;
end
$$;
