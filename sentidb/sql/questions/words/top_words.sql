-- One row is one of a language's most positive or most negative words.
create or replace function sentidb.top_words(
    corpus text, slice jsonb default null, top integer default 20, pos text[] default null,
    measure text default 'log_odds_z'
)
returns table (
    side text, language text, lemma text, pos text, log_odds_z float8, pmi_positive float8, pmi_negative float8,
    delta_tfidf float8, df bigint, tf_positive bigint, tf_negative bigint
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select side, language, lemma, pos, log_odds_z, pmi_positive, pmi_negative, delta_tfidf, df, tf_positive, tf_negative
    from (
        select *, row_number() over (partition by language, side order by abs(score) desc, lemma, pos) as rank
        -- The other measures favour rare words.
        from sentidb_store.ranked_words(corpus, slice, $4, case measure when 'log_odds_z' then 10000 else 1000 end),
            lateral (
                select case measure
                    when 'log_odds_z' then log_odds_z when 'delta_tfidf' then delta_tfidf when 'pmi' then pmi_positive
                end as score
            ) as measured,
            lateral (select case when score > 0 then 'positive' else 'negative' end as side) as sided
        where score <> 0
    ) as ranked
    where top is null or rank <= top
    order by language_size desc, language, side desc, rank
$$;

comment on function sentidb.top_words is 'Each language''s most positive and most negative words, by log_odds_z, delta_tfidf or pmi. By default only content words.';
