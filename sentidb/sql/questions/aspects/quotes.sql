-- One row is a sentence about a lemma, an aspect or a topic.
create or replace function sentidb.quotes(
    corpus text, about text, slice jsonb default null, opinion text default null, adjective text default null,
    top integer default 20, pos text default null, language text default null, expression text default null
)
returns table (
    text text, says text, label text, stars float8, item text, day date, review_id bigint, sentence_no integer,
    forms text[], expressions text[]
)
language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
set plan_cache_mode = force_custom_plan
as $$
declare
    its_corpus integer := sentidb_store.corpus_id_of(corpus);
    newest bigint[] := array(
        select r.review_id from sentidb_store.reviews_of(its_corpus, slice) as r
        order by r.posted_at desc nulls last, r.review_id desc
    );
    done integer := 0;
    upto integer;
    missing bigint := top;
    found_now bigint;
begin
    if opinion not in ('praise', 'criticism', 'mixed') then
        raise 'An opinion is praise or criticism, not "%".', opinion using errcode = 'invalid_parameter_value';
    end if;
    -- The newest sentences of a frequent word lie in the newest few reviews, so these are read in growing lots.
    while done < cardinality(newest) and coalesce(missing, 1) > 0 loop
        upto := least(8 * done::bigint + 1000, cardinality(newest));
        return query
        select
            s.quote, q.says, s.label, q.stars, q.item, (q.posted_at at time zone 'UTC')::date, q.review_id, q.sentence_no,
            array(
                select t.form
                from sentidb_store.sentences as stored
                join sentidb_store.terms as t
                    on t.term_id = any(array(select * from sentidb_store.unpack_terms(stored.packed_terms)))
                where (stored.review_id, stored.sentence_no) = (q.review_id, q.sentence_no) and t.word_id = any(q.word_ids)
                union
                select substr(s.quote, place, length(phrase))
                from unnest(q.phrases) as phrase, strpos(lower(s.quote), phrase) as place where place > 0
            ),
            q.expressions
        from (
            select hit.*, r.stars, r.item, r.posted_at
            from sentidb_store.quotable_sentences(
                its_corpus, newest[done + 1:upto], lower(about), opinion, lower(adjective), lower(quotes.expression), pos,
                quotes.language
            ) as hit
            join sentidb_store.reviews as r on r.review_id = hit.review_id
            order by r.posted_at desc nulls last, hit.review_id desc, hit.sentence_no
            limit missing
        ) as q
        join sentidb.sentences as s on (s.review_id, s.sentence_no) = (q.review_id, q.sentence_no)
        order by q.posted_at desc nulls last, q.review_id desc, q.sentence_no;
        get diagnostics found_now = row_count;
        missing := missing - found_now;
        done := upto;
    end loop;
end
$$;

comment on function sentidb.quotes is 'The newest sentences about a lemma, an aspect or a topic, or with a null about those with any opinion. opinion => ''praise'' or ''criticism'', expression => ... and adjective => ... keep those that say so. forms are the words to highlight.';
