-- The lemma that someone most likely means by a word.
create or replace function sentidb.find_lemma(corpus text, word text, pos text default null, language text default null)
returns text
language sql stable security definer set search_path = pg_catalog, pg_temp
as $$
    select lemma from sentidb.find_word(corpus, word, pos, $4)
$$;

comment on function sentidb.find_lemma is 'The usual lemma of a word in any letter case or inflection that the corpus has, or null.';
