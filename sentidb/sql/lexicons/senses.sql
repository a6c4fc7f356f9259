-- One row is what a corpus teaches of an adjective: with one noun, or as said of any (noun 0).
-- Recomputations and `flips` both learn here. Without `min_g2`, a larger corpus needs more evidence.
create or replace function sentidb_store.senses(corpus integer, min_g2 float8 default null)
returns table (
    adjective_id integer, noun_id integer, polarity float8, sentences_positive bigint, sentences_negative bigint,
    g2 float8
)
language sql stable
set enable_nestloop = off set work_mem = '128MB'
as $$
    with uses as materialized (select * from sentidb_store.adjective_uses(corpus)),
    totals as materialized (
        select
            language, sum(positive)::float8 as all_positive, sum(negative)::float8 as all_negative,
            sum(uses) < 2000 as is_small, sum(uses) / 60000 as fewest,
            coalesce(min_g2, greatest(2.7, least(7.9, 2 * ln(sum(uses) / 500.0)))) as least_g2
        from uses group by language
    ),
    nouns as materialized (
        select noun_id, sum(positive)::float8 as noun_positive, sum(negative)::float8 as noun_negative from uses group by 1
    ),
    -- The others mean the same everywhere, as "dirty" does.
    open_words as materialized (
        select word_id from uses where word_id <> 0
        group by word_id having greatest(sum(praising), sum(criticising)) < 0.9 * sum(uses)
    ),
    counted as materialized (
        select
            language, word_id, case when for_any then 0 else noun_id end as noun_id, sum(uses) as uses,
            coalesce(sum(uses) filter (where predicative), 0) as predicative, sum(undecided) as undecided,
            sum(praising) as praising, sum(criticising) as criticising,
            sum(positive)::float8 as positive, sum(negative)::float8 as negative,
            sum(in_positive)::bigint as in_positive, sum(in_negative)::bigint as in_negative,
            count(*) as kinds
        from uses join open_words using (word_id) cross join unnest('{t, f}'::boolean[]) as for_any
        where predicative or not for_any
        group by 1, 2, 3
        -- In any corpus, many pairs stand twice in complaints by chance.
        having sum(positive + negative) >= 3
    )
    select
        word_id, noun_id, greatest(-0.6, least(0.6, tanh(bits * ln(2) / 2 / (1 + 4 / g2)))), in_positive, in_negative, g2
    from counted
    join totals using (language)
    join lateral (select sentidb.leaning(positive, negative, all_positive, all_negative) as bits offset 0) as b on true
    join lateral (select sentidb.g_squared(positive, negative, all_positive, all_negative) as g2 offset 0) as g on true
    left join nouns using (noun_id)
    where abs(bits) >= case when is_small then 1 else 1.5 end and g2 >= greatest(least_g2, 1e-9)
        -- Among a large corpus's many rare pairs, some would lean by chance.
        and uses >= fewest
        -- Where nearly all is praise, a word that is as often criticism leans far, and yet is no complaint.
        and case when bits > 0 then positive else negative end
            >= (positive + negative) * case when noun_id = 0 then 0.85 else 0.7 end
        -- It may not contradict what the text says clearly.
        and bits * (praising - criticising) >= 0
        and case
            -- A word alone must have several nouns and more evidence, and be mostly left open by the text.
            when noun_id = 0 then kinds >= 3 and 2 * undecided >= uses and (is_small or g2 >= 2 * least_g2)
            -- What judges a thing is also said of it. A "flat screen" or a "long story" only names its sort.
            else (is_small or predicative >= greatest(2, uses / 8))
                -- "Big problem" does not count merely because problems are bad. A small corpus may know no other.
                and bits * (positive * noun_negative - negative * noun_positive) >= 0
                and (is_small or sentidb.g_squared(positive, negative, noun_positive, noun_negative) >= 2.7)
        end
$$;
