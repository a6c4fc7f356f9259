-- One row is the criticism (-1) or the praise (1) of an aspect, with its usual expressions and a quote of each.
-- `subjects` has the commonest aspects that a cause or topic took in, with their reviews.
-- The aspects are the named ones, the `top` commonest of each side, and null for opinions that name none.
create or replace function sentidb_store.typical_opinions(
    corpus integer, wanted jsonb, aspects text[], top integer, causes jsonb default null
)
returns table (
    aspect text, side integer, reviews bigint, subjects jsonb, expressions text[], uses bigint[], quotes jsonb
)
language sql stable set jit = off set work_mem = '128MB' set enable_mergejoin = off
as $$
    with members as materialized (select * from sentidb_store.analysed_reviews(corpus, wanted)),
    -- Gathered by aspect, so that each is counted in a small table of its own.
    said as (
        select
            aspect_id, side, array_agg(review_id) as review_ids, array_agg(opinion_no) as opinion_nos,
            array_agg(own_aspect_id) as own_aspect_ids, array_agg(expression_id) as expression_ids
        from (select array_agg(review_id) as ids from members having count(*) > 0) as chosen,
            sentidb_store.caused_opinions(corpus, ids, causes)
        group by aspect_id, side
    ),
    sizes as materialized (
        select *, (select count(distinct id) from (select unnest(review_ids) as id) as uses) as reviews from said
    ),
    counted as (
        select aspect_id, side, row_number() over (partition by side, aspect_id = 0 order by reviews desc, aspect_id) as rank
        from sizes
    ),
    chosen as materialized (
        select sizes.* from counted join sizes using (aspect_id, side)
        where rank <= top
            or aspect_id = any(array(select sentidb_store.aspect_id_of(corpus, name) from unnest(aspects) as name))
    ),
    subjects as materialized (
        select aspect_id, side, ranked.*, (select name from sentidb_store.opinion_names where name_id = own_aspect_id)
        from chosen, lateral (
            select own_aspect_id, count(*) as reviews, row_number() over (order by count(*) desc, own_aspect_id) as rank
            from (select distinct unnest(own_aspect_ids) as own_aspect_id, unnest(review_ids)) as once
            where own_aspect_id <> 0
            group by own_aspect_id order by rank limit 4
        ) as ranked
    ),
    vague as materialized (
        select name_id from sentidb_store.language_words join sentidb_store.opinion_names on name = word
        where list = 'vague_expressions'
    ),
    usual as materialized (
        select aspect_id, side, ranked.*
        from chosen, lateral (
            select expression_id, count(*) as uses, row_number() over (
                order by expression_id in (select name_id from vague) or count(*) = 1, count(*) desc, expression_id
            ) as rank
            from (select distinct unnest(expression_ids) as expression_id, unnest(review_ids)) as once
            group by expression_id order by rank limit 4
        ) as ranked
    ),
    candidates as materialized (
        select aspect_id, side, rank, first.*
        from usual join chosen using (aspect_id, side), lateral (
            select review_ids[place] as review_id, min(opinion_nos[place]) as opinion_no
            from unnest(array_positions(expression_ids, expression_id)) as place
            -- By a hash, so that they are not all of one file, item or rating.
            group by 1 order by hashint8extended(review_ids[place], 0) limit 40
        ) as first
    ),
    clauses as materialized (
        select
            review_id, sentence_no, opinion_no, text, target, aspect, abs(polarity) < 0.4 as is_mild,
            (
                select predicative from sentidb_store.review_opinions as its, sentidb_store.wordings
                where its.review_id = opinions.review_id and wording_id = wording_ids[opinion_no]
            ) as predicative
        from sentidb.opinions
        where review_id = any(array(select review_id from candidates))
            and ((review_id, opinion_no) in (select review_id, opinion_no from candidates)) is true
    ),
    mixed as materialized (
        select review_id, sentence_no
        from sentidb_store.judged_opinions(corpus, array(select distinct review_id from candidates order by 1))
        group by 1, 2 having min(polarity) < 0 and max(polarity) > 0
    ),
    -- For each expression, a short sentence that names a usual subject, and that neither its other clauses nor its
    -- review's stars contradict. In a short clause, the expression is likelier to be said of that subject.
    quoted as (
        select distinct on (aspect_id, side, rank)
            aspect_id, side, rank, review_id, sentence_no, c.text as clause, is_mild, in_passing, stars, item,
            (posted_at at time zone 'UTC')::date as day
        from candidates join clauses as c using (review_id, opinion_no) join sentidb_store.reviews using (review_id)
        join sentidb_store.sentences using (review_id, sentence_no), lateral (
            select
                -- "The small cup tipped over" does not say that it is too small.
                is_mild and not predicative as in_passing,
                (
                    select s.rank from subjects as s
                    where (s.aspect_id, s.side, s.name) = (candidates.aspect_id, candidates.side, c.aspect)
                ) as subject_rank
        ) as its
        order by
            aspect_id, side, rank, in_passing, coalesce(strpos(c.text, target) = 0, false),
            greatest(side * (3 - stars), -1), subject_rank is null, (review_id, sentence_no) in (select * from mixed),
            length(c.text) > 80, not predicative, subject_rank,
            round(2 * abs(ln(greatest(end_char - first_char, 1) / 70.0))), posted_at desc nulls last, review_id
    ),
    names as materialized (
        select *
        from sentidb_store.aspect_names(corpus, array(select unnest(array[aspect_id, expression_id]) from usual))
    )
    select
        aspect.name, side, reviews,
        (
            select coalesce(jsonb_agg(jsonb_build_array(s.name, s.reviews) order by s.rank), '[]')
            from subjects as s where (s.aspect_id, s.side) = (usual.aspect_id, usual.side)
        ),
        array_agg(expression.name order by usual.rank), array_agg(uses order by usual.rank),
        jsonb_agg(jsonb_build_object(
            'review_id', review_id, 'clause', clause, 'is_mild', is_mild, 'in_passing', in_passing,
            'stars', stars, 'item', item, 'day', day,
            'text', (
                select quote from sentidb.sentences as s
                where (s.review_id, s.sentence_no) = (quoted.review_id, quoted.sentence_no)
            )
        ) order by usual.rank)
    from usual
    join quoted using (aspect_id, side, rank)
    join chosen using (aspect_id, side)
    left join names as aspect using (aspect_id)
    join names as expression on expression.aspect_id = expression_id
    group by usual.aspect_id, aspect.name, usual.side, reviews
    order by reviews desc, aspect.name
$$;
