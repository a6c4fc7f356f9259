-- One row is one of a lemma's commonest pairs.
create or replace function sentidb.word_pairs(
    corpus text, lemma text, slice jsonb default null, top integer default 20, pos text default null
)
returns table (
    language text, adjective text, noun text, sentences_positive bigint, sentences_negative bigint,
    cmi_positive float8, cmi_negative float8, negated bigint
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select
        language, adjective, noun, sentences_positive, sentences_negative, cmi_positive, cmi_negative,
        negated_positive + negated_negative
    from (
        select * from sentidb.slice_pair_stats(corpus, slice, lemma)
        where case pos when 'ADJ' then adjective = lemma when 'NOUN' then noun = lemma else true end
        order by sentences_positive + sentences_negative desc, adjective, noun
        limit top
    ) as commonest
    order by cmi_positive - cmi_negative desc, adjective, noun
$$;

comment on function sentidb.word_pairs is 'An adjective''s commonest nouns, or a noun''s adjectives, from the most positive pair down.';
