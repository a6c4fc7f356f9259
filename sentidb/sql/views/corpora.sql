-- One row is a corpus.
create or replace view sentidb.corpora as
select
    c.name as corpus, r.reviews, r.positive, r.negative, r.neutral, r.unrated, r.languages,
    coalesce(n.sentences, 0) as sentences, coalesce(n.tokens, 0) as tokens,
    f.scale, f.date_order, c.analyser_version, c.created_at, r.model_labelled,
    c.opinion_encoder[1] as opinion_encoder, r.unanalysed
from sentidb_store.corpora as c
cross join lateral (
    select
        count(*) as reviews,
        count(*) filter (where label = 'positive') as positive,
        count(*) filter (where label = 'negative') as negative,
        count(*) filter (where label = 'neutral') as neutral,
        count(*) filter (where label is null) as unrated,
        count(*) filter (where label_source = 'model') as model_labelled,
        count(*) filter (where language <> all(array(select language from sentidb_store.languages))) as unanalysed,
        array_agg(distinct language) as languages
    from sentidb_store.reviews where corpus_id = c.corpus_id
) as r
cross join lateral (
    select
        sum(sentences_positive + sentences_negative + sentences_other)::bigint as sentences,
        sum(tokens_positive + tokens_negative + tokens_other)::bigint as tokens
    from sentidb_store.class_counts where corpus_id = c.corpus_id
) as n
cross join lateral (
    select
        (array_agg(scale order by source_id desc) filter (where scale is not null))[1] as scale,
        (array_agg(date_order order by source_id desc) filter (where date_order is not null))[1] as date_order
    from sentidb_store.sources where corpus_id = c.corpus_id
) as f;

comment on view sentidb.corpora is 'One row per corpus, with its size.';
comment on column sentidb.corpora.corpus is 'Name of the corpus.';
comment on column sentidb.corpora.reviews is 'All its reviews.';
comment on column sentidb.corpora.positive is 'Positive reviews.';
comment on column sentidb.corpora.negative is 'Negative reviews.';
comment on column sentidb.corpora.neutral is 'Neutral reviews.';
comment on column sentidb.corpora.unrated is 'Reviews without a label.';
comment on column sentidb.corpora.languages is 'The languages of its reviews.';
comment on column sentidb.corpora.sentences is 'Sentences analysed.';
comment on column sentidb.corpora.tokens is 'Tokens analysed.';
comment on column sentidb.corpora.scale is 'The rating scale of the latest file that has one.';
comment on column sentidb.corpora.date_order is 'dmy or mdy, as in the latest file whose dates need it.';
comment on column sentidb.corpora.analyser_version is 'The analysis that its tokens come from. Null while a reanalysis is unfinished.';
comment on column sentidb.corpora.created_at is 'When it was first loaded.';
comment on column sentidb.corpora.model_labelled is 'How many of the positive, negative and neutral reviews have that label from a model.';
comment on column sentidb.corpora.opinion_encoder is 'The pretrained model that goes over its opinions, if any.';
comment on column sentidb.corpora.unanalysed is 'Reviews in other languages than those that sentidb reads.';
