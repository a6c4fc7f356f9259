-- One row is a whole review of a slice, with its opinions and where they stand.
create or replace function sentidb.marked_reviews(corpus text, slice jsonb default null, top integer default 20)
returns table (
    review_id bigint, day date, item text, stars float8, label text, label_source text, language text,
    title text, text text, opinions jsonb
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    with newest as materialized (
        select review_id from sentidb_store.reviews_of(sentidb_store.corpus_id_of(corpus), slice)
        order by posted_at desc nulls last, review_id desc limit top
    ),
    said as materialized (
        select
            review_id,
            jsonb_agg(jsonb_build_object(
                'aspect', aspect, 'expression', expression, 'polarity', polarity,
                'field', case when in_title then 'title' else 'text' end, 'start', clause_start, 'end', clause_end
            ) order by opinion_no) as opinions
        from sentidb.opinions as o
        where o.corpus = marked_reviews.corpus and review_id = any(array(select review_id from newest))
        group by review_id
    )
    select
        review_id, (posted_at at time zone 'UTC')::date, item, stars, label, label_source, language, title, text,
        coalesce(opinions, '[]')
    from newest
    join sentidb_store.reviews using (review_id)
    left join said using (review_id)
    order by posted_at desc nulls last, review_id desc
$$;

comment on function sentidb.marked_reviews is 'The newest reviews of a slice, whole. opinions lists each opinion''s aspect, expression and polarity, and the field (title or text), start and end of its clause.';
