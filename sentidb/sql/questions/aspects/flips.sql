-- One row is an adjective that is positive with some nouns and negative with others.
create or replace function sentidb.flips(corpus text, min_g2 float8 default 2)
returns table (language text, adjective text, positive_with text[], negative_with text[], strength float8)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with attested as materialized (
        select * from sentidb_store.plain_pairs
        -- A large corpus has so many rare pairs that some would flip by chance.
        where corpus_id = (select sentidb_store.corpus_id_of(corpus)) and positive + negative >= 2
            and positive + negative >= (all_positive + all_negative) / 50000
    ),
    leaning as (
        select
            language, noun_id, adjective_id, bits > 0 as is_positive,
            -- The lesser evidence, so that "big problem" does not count merely because problems are bad.
            case when small_corpus then g2
                else least(g2, coalesce(sentidb.g_squared(positive, negative, noun_positive, noun_negative), 0))
            end as strength,
            g2
        from attested,
            sentidb.leaning(positive, negative, all_positive, all_negative) as bits,
            sentidb.g_squared(positive, negative, all_positive, all_negative) as g2
        where abs(bits) >= 1 and g2 >= min_g2 and bits * (positive * noun_negative - negative * noun_positive) >= 0
    )
    select
        leaning.language, adjective.lemma,
        (array_agg(noun.lemma order by strength desc, g2 desc, noun.lemma) filter (where is_positive))[:4],
        (array_agg(noun.lemma order by strength desc, g2 desc, noun.lemma) filter (where not is_positive))[:4],
        least(max(strength) filter (where is_positive), max(strength) filter (where not is_positive))
    from leaning
    join sentidb_store.words as noun on noun.word_id = noun_id
    join sentidb_store.words as adjective on adjective.word_id = adjective_id
    where (leaning.language, adjective.lemma) not in (select language, lemma from sentidb_store.plain_adjectives)
    group by 1, 2
    having bool_or(is_positive) and not bool_and(is_positive)
    order by 5 desc, 1, 2
$$;

comment on function sentidb.flips is 'Adjectives whose polarity depends on the noun, clearest first. strength is G² of the weaker side.';
