-- One row is the criticism (-1) or the praise (1) of an aspect, with its usual expressions and a quote of each.
-- `subjects` has the commonest aspects that a cause or topic took in, with their reviews.
-- The aspects are the named ones, the `top` commonest of each side, and null for opinions that name none.
create or replace function sentidb_store.typical_opinions(
    corpus integer, wanted jsonb, aspects text[], top integer, causes jsonb default null
)
returns table (
    aspect text, side integer, reviews bigint, subjects jsonb, expressions text[], uses bigint[], quotes jsonb
)
language sql stable set jit = off set work_mem = '128MB'
as $$
    with members as materialized (select * from sentidb_store.analysed_reviews(corpus, wanted)),
    said as materialized (
        select review_id, sentence_no, opinion_no, aspect_id, own_aspect_id, expression_id, side
        from (select array_agg(review_id) as review_ids from members having count(*) > 0) as chosen,
            sentidb_store.caused_opinions(corpus, review_ids, causes)
    ),
    counted as materialized (
        select
            aspect_id, side, count(*) as reviews,
            row_number() over (partition by side, aspect_id = 0 order by count(*) desc, aspect_id) as rank
        from (select distinct aspect_id, side, review_id from said) as once
        group by aspect_id, side
    ),
    chosen as materialized (
        select * from counted
        where rank <= top
            or aspect_id = any(array(select sentidb_store.aspect_id_of(corpus, name) from unnest(aspects) as name))
    ),
    subjects as materialized (
        select ranked.*, name from (
            select
                aspect_id, side, own_aspect_id, count(*) as reviews,
                row_number() over (partition by aspect_id, side order by count(*) desc, own_aspect_id) as rank
            from (
                select distinct aspect_id, side, own_aspect_id, review_id from said join chosen using (aspect_id, side)
                where own_aspect_id <> 0
            ) as once
            group by aspect_id, side, own_aspect_id
        ) as ranked
        join sentidb_store.opinion_names on name_id = own_aspect_id
        where rank <= 4
    ),
    vague as materialized (
        select name_id from sentidb_store.language_words join sentidb_store.opinion_names on name = word
        where list = 'vague_expressions'
    ),
    worded as materialized (
        select
            aspect_id, side, expression_id, count(*) as uses, (array_agg(review_id))[:40] as review_ids,
            (array_agg(opinion_no))[:40] as opinion_nos,
            row_number() over (partition by aspect_id, side order by
                expression_id in (select name_id from vague) or count(*) = 1, count(*) desc, expression_id
            ) as rank
        from (
            -- By a hash, so that the first 40 are not all of one file, item or rating.
            select distinct on (aspect_id, side, expression_id, hashint8extended(review_id, 0))
                aspect_id, side, expression_id, review_id, opinion_no
            from said join chosen using (aspect_id, side)
            order by aspect_id, side, expression_id, hashint8extended(review_id, 0), opinion_no
        ) as once
        group by aspect_id, side, expression_id
    ),
    usual as materialized (select * from worded where rank <= 4),
    candidates as materialized (
        select aspect_id, side, rank, unnest(review_ids) as review_id, unnest(opinion_nos) as opinion_no from usual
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
        select review_id, sentence_no from said where review_id in (select review_id from candidates)
        group by 1, 2 having min(side) <> max(side)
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
