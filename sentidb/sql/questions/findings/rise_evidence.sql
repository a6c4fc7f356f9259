-- One row is a term that rose in a place, counted again from its sentences, and with one sentence for each review.
-- A text that was posted several times is one piece of evidence.
create or replace function sentidb_store.rise_evidence(
    corpus integer, wanted jsonb, by text, each_item boolean, only_complaints boolean
)
returns table (
    place_no integer, series integer, item text, place text, in_order boolean, last_day date, total integer,
    about text, aspect text, precedence integer, is_local_name boolean, is_complaint boolean,
    share_before float8, q float8,
    review_ids bigint[], sentence_nos integer[]
)
language sql stable parallel safe rows 100
set jit = off set work_mem = '64MB'
as $$
    with rises as materialized (
        select row_number() over () as rise_no, *
        from sentidb_store.rises(corpus, wanted, by, each_item, only_complaints)
    ),
    members as materialized (
        select place_no, unnest(review_ids) as review_id from (select distinct on (place_no) * from rises) as places
    ),
    scope as (
        select not each_item and min(item) <> max(item) as several_items
        from sentidb_store.reviews where review_id = any(array(select review_id from members))
    ),
    complaints as materialized (
        select place_no, review_id, sentence_no, aspect_id, expression_id
        from (
            select array_agg(review_id) as review_ids from members
            where place_no in (select place_no from rises where source = 'opinion') having count(*) > 0
        ) as chosen
        cross join sentidb_store.judged_opinions(corpus, review_ids)
        join members using (review_id)
        where polarity < 0
    ),
    lemmas as materialized (
        select lemma_id, lemma, pos, array_agg(word_id) as word_ids
        from sentidb_store.telling_words(
            corpus, array(select unnest(array[first_id, second_id]) from rises where source <> 'opinion')
        )
        where exists (select from rises where source <> 'opinion')
        group by 1, 2, 3
    ),
    names as materialized (
        select * from sentidb_store.aspect_names(
            corpus, array(select unnest(array[first_id, second_id]) from rises where source = 'opinion')
        )
    ),
    named as materialized (
        -- Of names for the same reviews, the one that says most has precedence.
        select
            rise_no,
            case when strpos(b.name, a.name) > 0 then b.name else concat_ws(': ', a.name, b.name) end as about,
            a.name as aspect, false as is_name,
            case when a.name is null then 5 when b.name is null then 2 else 1 end as precedence,
            null::integer[] as first_words, null::integer[] as second_words
        from rises left join names as a on a.aspect_id = first_id left join names as b on b.aspect_id = second_id
        where source = 'opinion'
        union all
        select
            rise_no, concat_ws(' ', a.lemma, b.lemma), null, 'PROPN' in (a.pos, coalesce(b.pos, '')),
            case
                when b.pos in ('NOUN', 'PROPN') and a.pos not in ('ADV', 'VERB') then 3
                when b.pos is null and a.pos in ('NOUN', 'PROPN') then 4
                when b.pos is not null then 6 else 7
            end,
            a.word_ids, b.word_ids
        from rises join lemmas as a on a.lemma_id = first_id left join lemmas as b on b.lemma_id = second_id
        where source <> 'opinion'
    ),
    used as materialized (
        select rise_no, source, review_id, sentence_no
        from rises join complaints using (place_no)
        where source = 'opinion' and first_id in (0, aspect_id) and second_id in (0, expression_id)
        union all
        select rise_no, source, s.review_id, sentence_no
        from rises join named using (rise_no),
            sentidb_store.sentences_with(first_words, coalesce(second_words, first_words), review_ids) as s
        where first_words is not null and (second_words is null or exists (
            select from unnest(word_ids, word_ids[2:]) as pair (a, b)
            where a = any(first_words) and b = any(second_words)
        ))
    ),
    voices as (
        select distinct on (rise_no, voice)
            rise_no, review_id, sentence_no, item, complains, awkward, complains or source <> 'blamed noun' as counts,
            avg((complains is not null)::integer) over (partition by rise_no) as complaining
        from used
        left join (
            select distinct review_id, sentence_no, true as complains
            from sentidb_store.judged_opinions(corpus, array(select distinct review_id from used))
            where polarity < 0 and exists (select from used)
        ) as c using (review_id, sentence_no)
        -- With `offset 0` these few are looked up, and the tables are not scanned.
        cross join lateral (
            select
                item,
                case when author is not null or octet_length(text) > 300 then md5(concat(author, text))
                    else used.review_id::text end as voice,
                abs(ln(greatest(end_char - first_char, 1) / 80.0)) as awkward
            from sentidb_store.reviews as r, sentidb_store.sentences as s
            where r.review_id = used.review_id and (s.review_id, s.sentence_no) = (used.review_id, used.sentence_no)
            offset 0
        ) as its
        order by rise_no, voice, complains, awkward, review_id, sentence_no
    ),
    evidence as (
        select
            rise_no, count(*) filter (where counts) as hits, 2 * count(complains) >= count(*) as is_mostly_blamed,
            -- Long sentences often criticise something else, so half of them would not be enough.
            max(complaining) > 0.65 as is_complaint,
            count(item) > 0 and 3 * count(distinct item) <= count(*) as in_few_items,
            array_agg(review_id order by complains, awkward, review_id) filter (where counts) as review_ids,
            array_agg(sentence_no order by complains, awkward, review_id) filter (where counts) as sentence_nos
        from voices group by rise_no
    )
    select
        place_no, series, item, place, in_order, last_day, cardinality(rises.review_ids), about, aspect, precedence,
        is_name and in_few_items and not is_mostly_blamed and coalesce((select several_items from scope), false),
        is_complaint, share_before, again.q, evidence.review_ids, sentence_nos
    from rises join named using (rise_no) join evidence using (rise_no),
        lateral (
            select tests * exp(-sentidb_store.surprise(
                hits, cardinality(rises.review_ids), other_hits, other_total, unsteadiness
            )) as q
        ) as again
    where hits >= 5 and again.q <= 0.05 and (is_mostly_blamed or source <> 'blamed noun')
$$;
