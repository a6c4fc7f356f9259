-- One row is a period, item or value, with the share of its reviews that use the word.
create or replace function sentidb.word_shares_by(
    corpus text, lemma text, by text default 'month', slice jsonb default null,
    pos text default null, language text default null
)
returns table (
    place text, reviews bigint, counted bigint, mentions bigint, share float8, share_low float8, share_high float8,
    positive bigint, negative bigint
)
language sql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
as $$
    select shares.*
    from sentidb_store.corpus_id_of(corpus) as id,
        sentidb_store.words_named(id, array[lower(lemma)], pos, language) as ids,
        sentidb_store.shares(
            id, slice, by, sentidb_store.reviews_with(ids, sentidb_store.slice_reviews(id, slice)),
            array(select w.language from sentidb_store.words as w where word_id = any(ids))
        )
$$;

comment on function sentidb.word_shares_by is 'As word_trend, by period, item, stars or a field.';
