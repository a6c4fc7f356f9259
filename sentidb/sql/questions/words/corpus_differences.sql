-- One row is a word that is positive in one corpus and negative in the other.
create or replace function sentidb.corpus_differences(corpus_a text, corpus_b text, min_z float8 default 1)
returns table (language text, lemma text, pos text, df_a bigint, df_b bigint, z_a float8, z_b float8, strength float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with scored as materialized (
        select s.corpus = corpus_a as is_a, language, lemma, pos, df, log_odds_z as z
        from sentidb.word_stats as s
        where s.corpus in (corpus_a, corpus_b) and df > 1
    )
    select language, lemma, pos, a.df, b.df, a.z, b.z, least(abs(a.z), abs(b.z))
    from (select * from scored where is_a and abs(z) >= min_z) as a
    join (select * from scored where not is_a and abs(z) >= min_z) as b using (language, lemma, pos)
    where a.z * b.z < 0 and sentidb_store.corpus_id_of(corpus_a) <> sentidb_store.corpus_id_of(corpus_b)
    order by 8 desc, 1, 2, 3
$$;

comment on function sentidb.corpus_differences is 'Words whose log_odds_z has opposite signs in two corpora, clearest first. strength is the weaker of the two.';
