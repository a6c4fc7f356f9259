-- One row is a word that is positive in one corpus and negative in the other.
create or replace function sentidb.corpus_differences(corpus_a text, corpus_b text, min_z float8 default 1)
returns table (language text, lemma text, pos text, df_a bigint, df_b bigint, z_a float8, z_b float8, strength float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select language, lemma, pos, a.df, b.df, a.log_odds_z, b.log_odds_z, least(abs(a.log_odds_z), abs(b.log_odds_z))
    from sentidb.word_stats as a
    join sentidb.word_stats as b using (language, lemma, pos)
    where a.corpus = corpus_a and b.corpus = corpus_b
        and sentidb_store.corpus_id_of(corpus_a) <> sentidb_store.corpus_id_of(corpus_b)
        and abs(a.log_odds_z) >= min_z and abs(b.log_odds_z) >= min_z and a.log_odds_z * b.log_odds_z < 0
    order by 8 desc, 1, 2, 3
$$;

comment on function sentidb.corpus_differences is 'Words whose log_odds_z has opposite signs in two corpora, clearest first. strength is the weaker of the two.';
