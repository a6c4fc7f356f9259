-- One row is a lemma and word class in a corpus. Scores are arithmetic on running counts, so never stale.
create or replace view sentidb.word_stats as
select
    c.name as corpus, w.language, w.lemma, w.pos,
    n.tf_positive, n.tf_negative, n.df_positive + n.df_negative as df,
    n.sentences_positive, n.sentences_negative,
    case when is_joined then
        sentidb.pmi(n.sentences_positive, n.sentences_negative, t.sentences_positive, t.sentences_negative)
    end as pmi_positive,
    case when is_joined then
        sentidb.pmi(n.sentences_negative, n.sentences_positive, t.sentences_negative, t.sentences_positive)
    end as pmi_negative,
    case when is_joined then sentidb.delta_tfidf(
        n.tf_positive, n.tf_negative, n.df_positive + n.df_negative, t.documents_positive, t.documents_negative
    ) end as delta_tfidf,
    case when is_joined then
        sentidb.log_odds_z(n.tf_positive, n.tf_negative, t.tokens_positive, t.tokens_negative)
    end as log_odds_z,
    n.df_positive, n.df_negative, n.negated_positive, n.negated_negative
from sentidb_store.word_counts as n
join sentidb_store.corpora as c using (corpus_id)
join sentidb_store.words as w using (word_id)
join sentidb_store.class_counts as t using (corpus_id, language)
-- Always true. Without it, a ranking scores and sorts the words of all corpora, under each language's totals.
cross join lateral (select c.corpus_id = n.corpus_id and w.word_id = n.word_id) as always (is_joined)
where n.tf_positive > 0 or n.tf_negative > 0;

comment on view sentidb.word_stats is 'One row per lemma and word class, over positive and negative text. Scores are null while a class is empty.';
comment on column sentidb.word_stats.corpus is 'Name of the corpus.';
comment on column sentidb.word_stats.language is 'Language code, such as en or de.';
comment on column sentidb.word_stats.lemma is 'Dictionary form, in lower case.';
comment on column sentidb.word_stats.pos is 'Universal POS tag.';
comment on column sentidb.word_stats.tf_positive is 'Its tokens in positive text.';
comment on column sentidb.word_stats.tf_negative is 'Its tokens in negative text.';
comment on column sentidb.word_stats.df is 'Documents that contain it. A document is a review''s sentences that share one label.';
comment on column sentidb.word_stats.sentences_positive is 'Positive sentences that contain it.';
comment on column sentidb.word_stats.sentences_negative is 'Negative sentences that contain it.';
comment on column sentidb.word_stats.pmi_positive is 'Pointwise mutual information with the positive class, in bits.';
comment on column sentidb.word_stats.pmi_negative is 'Pointwise mutual information with the negative class, in bits.';
comment on column sentidb.word_stats.delta_tfidf is 'Delta tf-idf, corrected for class sizes. Above 0 is positive.';
comment on column sentidb.word_stats.log_odds_z is 'z-score of its log odds ratio. Above 0 is positive. The best order for ranking words.';
comment on column sentidb.word_stats.df_positive is 'Positive documents that contain it.';
comment on column sentidb.word_stats.df_negative is 'Negative documents that contain it.';
comment on column sentidb.word_stats.negated_positive is 'How many of tf_positive are negated.';
comment on column sentidb.word_stats.negated_negative is 'How many of tf_negative are negated.';
