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
    select place::date, reviews, counted, mentions, share, share_low, share_high, positive, negative
    from sentidb.word_shares_by(corpus, lemma, lower(period), slice, pos, language)
$$;

comment on function sentidb.word_trend is 'Per period: the reviews that use a lemma, their share of those counted with its 95% interval, and how many of them are positive and negative.';
