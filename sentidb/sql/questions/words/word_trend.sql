-- One row is a period, with the share of its reviews that use the word.
create or replace function sentidb.word_trend(
    corpus text, lemma text, slice jsonb default null, period text default 'month',
    pos text default null, language text default null
)
returns table (
    start date, reviews bigint, counted bigint, mentions bigint, share float8, share_low float8, share_high float8,
    positive bigint, negative bigint
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with word as materialized (
        select sentidb_store.words_named(sentidb_store.corpus_id_of(corpus), array[lower(lemma)], pos, language) as ids
    ),
    dated as materialized (
        select review_id, label, date_trunc(period, posted_at at time zone 'UTC')::date as start
        from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), slice) as r
        -- A review in another language had no chance to use the word.
        where posted_at is not null and r.language = any(array(
            select w.language from word, sentidb_store.words as w where word_id = any(ids)
        ))
    ),
    searched as materialized (
        select sentidb_store.sampled(array(select review_id from dated), sentidb_store.sample_for(slice, ids)) as review_ids
        from word
    ),
    marked as materialized (
        select start, label,
            review_id in (select unnest(review_ids) from searched) as is_counted,
            review_id in (
                select s.review_id from word, searched, sentidb_store.sentences_with(ids, ids, review_ids) as s
            ) as has_word
        from dated
    ),
    periods as (
        select
            start, count(*) as reviews, count(*) filter (where is_counted) as counted,
            count(*) filter (where has_word) as mentions,
            count(*) filter (where has_word and label = 'positive') as positive,
            count(*) filter (where has_word and label = 'negative') as negative
        from marked
        group by start
    )
    select
        start, reviews, counted, mentions, mentions::float8 / nullif(counted, 0),
        abs(sentidb.share_bound(mentions, counted, -1.96)), sentidb.share_bound(mentions, counted, 1.96),
        positive, negative
    from periods
    order by start
$$;

comment on function sentidb.word_trend is 'Per period: the reviews that use a lemma, their share of those counted with its 95% interval, and how many of them are positive and negative.';
