-- One row is an adjective that is positive with some nouns and negative with others.
create or replace function sentidb.flips(corpus text, min_g2 float8 default 2)
returns table (language text, adjective text, positive_with text[], negative_with text[], strength float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select
        adjective.language, adjective.lemma,
        (array_agg(noun.lemma order by g2 desc, noun.lemma) filter (where polarity > 0))[:4],
        (array_agg(noun.lemma order by g2 desc, noun.lemma) filter (where polarity < 0))[:4],
        least(max(g2) filter (where polarity > 0), max(g2) filter (where polarity < 0))
    from sentidb_store.senses(sentidb_store.corpus_id_of(corpus), min_g2)
    join sentidb_store.words as noun on noun.word_id = noun_id
    join sentidb_store.words as adjective on adjective.word_id = adjective_id
    group by 1, 2
    having min(polarity) < 0 and max(polarity) > 0
    order by 5 desc, 1, 2
$$;

comment on function sentidb.flips is 'Adjectives whose polarity depends on the noun, clearest first. strength is G² of the weaker side.';
