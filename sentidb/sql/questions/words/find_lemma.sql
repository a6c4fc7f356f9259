-- The lemma that someone most likely means by a word.
create or replace function sentidb.find_lemma(corpus text, word text, pos text default null, language text default null)
returns text
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with candidates as (
        select word_id from sentidb_store.words where lemma = lower(word)
        union
        select word_id from sentidb_store.terms
        where form in (word, lower(word), upper(word), upper(left(word, 1)) || lower(substr(word, 2)))
    )
    select lemma
    from candidates
    join sentidb_store.words as w using (word_id)
    join sentidb_store.word_counts using (word_id)
    where corpus_id = sentidb_store.corpus_id_of(corpus)
        and w.pos = coalesce($3, w.pos) and w.language = coalesce($4, w.language)
    group by lemma
    -- The word itself wins, unless it is a rare slip of the tagger such as "Rooms" taken for a name.
    order by
        lemma = lower(word) and $3 is not null desc,
        sum(sentences_positive + sentences_negative + sentences_other) * case lemma when lower(word) then 50 else 1 end desc,
        lemma
    limit 1
$$;

comment on function sentidb.find_lemma is 'The lemma of a word in any letter case or inflection that the corpus has, or null.';
