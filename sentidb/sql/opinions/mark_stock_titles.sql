-- A title that a tenth of a corpus's reviews share, and ten or more, was written by the site and not by them.
create or replace function sentidb_store.mark_stock_titles(corpus integer)
returns void language sql
as $$
    with titles as (
        select title_key, count(*) as reviews, bool_or(stock_title) as some_marked, bool_and(stock_title) as all_marked
        from sentidb_store.review_opinions
        where corpus_id = corpus and title_key is not null
        group by title_key
        having count(*) >= 10 or bool_or(stock_title)
    ),
    wrong as (
        select title_key, is_stock
        from titles, lateral (
            select reviews >= 10 and not exists (
                select from sentidb_store.review_opinions where corpus_id = corpus offset 10 * reviews
            ) as is_stock
        ) as share
        where is_stock <> some_marked or is_stock <> all_marked
    ),
    marked as (
        update sentidb_store.review_opinions as r set stock_title = is_stock
        from wrong
        where corpus_id = corpus and r.title_key = wrong.title_key and stock_title <> is_stock
        returning review_id
    )
    select sentidb_store.drop_voices(corpus, array_agg(review_id)) from marked having count(*) > 0
$$;
