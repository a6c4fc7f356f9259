-- One row is something that rose beyond chance, the clearest first. Terms that rest on the same reviews are one row.
create or replace function sentidb.emerging(
    corpus text, slice jsonb default null, period text default 'month', field text default null,
    each_item boolean default false, only_complaints boolean default false
)
returns table (
    about text, place text, reviews bigint, share float8, share_before float8, q float8,
    kind text, item text, aspect text, also text[], reviews_in_place bigint, compared_with text, quote text,
    review_ids bigint[], sentence_nos integer[]
)
language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off set work_mem = '64MB'
set enable_nestloop = off
as $$
#variable_conflict use_column
declare
    its_corpus integer := sentidb_store.corpus_id_of(corpus);
    step text := coalesce(lower(period), 'month');
    named text := case
        when field in ('item', 'stars') then field else regexp_replace(field, '^(metadata\.)?', 'metadata.')
    end;
    -- What came before the slice's first day is still what its periods are compared with.
    first_day date := case when field is null and not coalesce(slice ? 'others', false) then slice ->> 'since' end;
    scanned jsonb := case when first_day is null then slice else slice - 'since' end;
begin
    if step not in ('day', 'week', 'month', 'quarter', 'year') then
        raise 'A period is day, week, month, quarter or year, not "%".', period
            using errcode = 'invalid_parameter_value';
    end if;
    return query
    with terms as materialized (
        select
            row_number() over (order by q, precedence, about collate "C", place_no) as rank,
            cardinality(review_ids) as reviews, *
        from sentidb_store.rise_evidence(
            its_corpus, scanned, coalesce(named, step), each_item is true, only_complaints is true
        )
        -- The names of a hotel and of its street come and go with its reviews.
        where not is_local_name
    ),
    marks as materialized (select rank, place_no, reviews, total, unnest(review_ids) as review_id from terms),
    -- Each term follows the clearest one with which it shares half of the reviews that chance would not give them.
    followed as materialized (
        select rank, min(leader) as leader
        from (
            select a.rank, b.rank as leader
            from marks as a join marks as b on a.review_id = b.review_id and a.rank >= b.rank
            group by a.rank, b.rank, a.reviews, b.reviews, a.total
            having 2.0 * count(*) / least(a.reviews, b.reviews) >= 1 + greatest(a.reviews, b.reviews)::float8 / a.total
        ) as overlapping
        group by rank
    ),
    grouped as materialized (
        select t.*, leader, max(reviews) over same as most, min(q) over same as best_q
        from terms as t join followed using (rank)
        where leader in (select rank from followed where rank = leader)
        window same as (partition by leader)
    ),
    findings as materialized (
        select distinct on (leader) * from grouped order by leader, reviews < 0.8 * most, precedence, rank
    )
    select
        f.about, f.place, f.reviews::bigint, f.reviews::float8 / f.total, f.share_before, f.best_q,
        case when f.is_complaint then 'complaint' else 'mention' end, f.item, f.aspect,
        array(
            select about from grouped where leader = f.leader and about <> f.about
            group by about order by min(rank) limit 5
        ),
        f.total::bigint, case when f.in_order then 'earlier' else 'others' end,
        (select quote from sentidb.sentences where (review_id, sentence_no) = (f.review_ids[1], f.sentence_nos[1])),
        f.review_ids, f.sentence_nos
    from findings as f
    where (f.last_day < first_day) is not true
        -- What goes on is news once, unless it doubles.
        and not exists (
            select from grouped as own join terms as t on t.about in (own.about, own.aspect)
            where own.leader = f.leader and f.in_order and (t.series, t.place_no) = (f.series, f.place_no - 1)
                and (t.last_day < first_day) is not true and 2.0 * t.reviews / t.total > f.reviews::float8 / f.total
        )
    order by f.leader;
end
$$;

comment on function sentidb.emerging is 'Complaints, words and phrases whose share of the reviews at least doubled in a period, or in a value of a field, beyond chance. With each_item, each item is scanned alone. only_complaints leaves out words and phrases, and is quicker. q bounds the chance that the whole scan would find so clear a rise by accident; rows have 0.05 or less.';
