-- One row is one of the most frequent words.
create or replace function sentidb.word_map(
    corpus text, slice jsonb default null, top integer default 500, pos text[] default null
)
returns table (language text, lemma text, pos text, df bigint, leaning float8, log_odds_z float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select language, lemma, pos, df, pmi_positive - pmi_negative, log_odds_z
    from sentidb_store.ranked_words(corpus, slice, $4, 10000)
    order by df desc, lemma, pos, language
    limit top
$$;

comment on function sentidb.word_map is 'The most frequent words with their leaning, which unlike z does not grow with frequency.';
