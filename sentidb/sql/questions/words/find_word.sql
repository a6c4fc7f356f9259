-- One row is the word that someone most likely means by a spelling: the lemma that the spelling most often has.
-- Its language is null where the spelling has that lemma in several. index/answering/resolving.py weighs readings alike.
create or replace function sentidb.find_word(corpus text, word text, pos text default null, language text default null)
returns table (lemma text, language text)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with spelt as materialized (
        select word_id, array_agg(term_id) as term_ids from sentidb_store.terms
        where form in (word, lower(word), upper(word), upper(left(word, 1)) || lower(substr(word, 2)))
        group by word_id
    ),
    candidates as materialized (
        select
            word_id, corpus_id, w.lemma, w.language, spelt.term_ids,
            sentences_positive + sentences_negative + sentences_other as sentences
        from (select word_id from spelt union select word_id from sentidb_store.words where lemma = lower(word)) as named
        join sentidb_store.words as w using (word_id)
        join sentidb_store.word_counts using (word_id)
        left join spelt using (word_id)
        where corpus_id = (select sentidb_store.corpus_id_of(corpus))
            and w.pos = coalesce($3, w.pos) and w.language = coalesce($4, w.language)
    ),
    weighed as (
        select lemma, language, case
            when (select count(distinct lemma) from candidates) = 1 then sentences
            -- A word that is itself a lemma wins, unless it is a rare slip such as "Rooms" taken for a name.
            when lemma = lower(word) then sentences * case when $3 is null then 2 else 1e9 end
            else sentences * (
                select avg(exists (
                    select from (select unnest(places) as place) as uses
                    where sentidb_store.term_at(packed_terms, place) = any(c.term_ids)
                )::integer)
                from (
                    select packed_terms, array_positions(word_ids, c.word_id) as places from sentidb_store.sentences
                    where word_ids && array[c.word_id] and (corpus_id = c.corpus_id) is true limit 5000
                ) as s
            ) * case
                -- "sieht" is "sehen" sooner than "aussehen", whose particle it lacks.
                when exists (
                    select from candidates as o where c.lemma <> o.lemma and right(c.lemma, length(o.lemma)) = o.lemma
                ) then 0.25
                else 1
            end
        end as weight
        from candidates as c
    )
    select lemma, case when count(distinct language) = 1 then min(language) end
    from weighed
    group by lemma
    order by sum(weight) desc nulls last, lemma
    limit 1
$$;

comment on function sentidb.find_word is 'The usual lemma of a word in any letter case or inflection that the corpus has, with its language, or null for several. No row for a word that the corpus lacks.';
