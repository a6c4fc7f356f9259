-- One row is one of a language's words that are most typical of side a or of side b.
create or replace function sentidb.typical_words(
    corpus text, a jsonb, b jsonb default null, top integer default 20, pos text[] default null
)
returns table (
    side text, language text, lemma text, pos text, sentences_a bigint, sentences_b bigint,
    per_thousand_a float8, per_thousand_b float8, z float8, g2 float8
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select side, language, lemma, pos, sentences_a, sentences_b, per_thousand_a, per_thousand_b, z, g2
    from (
        select *, row_number() over (partition by language, side order by abs(z) desc, lemma, pos) as rank
        from sentidb.compare_words(corpus, a, b), lateral (select case when z > 0 then 'a' else 'b' end as side) as sided
        where z <> 0 and case when $5 is null then sentidb.is_content_word(pos) else pos = any($5) end
    ) as ranked
    join sentidb_store.class_counts using (language)
    where corpus_id = (select sentidb_store.corpus_id_of(corpus)) and (top is null or rank <= top)
    order by tokens_positive + tokens_negative + tokens_other desc, language, side, rank
$$;

comment on function sentidb.typical_words is 'Both ends of compare_words, for each language. By default only content words.';
