-- One row is one of a slice's `top` most mentioned aspects: a topic, or a noun that is in none.
-- Some frequent nouns name nothing that is reviewed ("a bit small", "a long day"), and take no place at the top.
create or replace function sentidb_store.aspect_counts(
    corpus integer, wanted jsonb, in_language text, top integer, only_these text[] default null
)
returns table (
    aspect text, nouns text[], mentions bigint, praised bigint, criticised bigint, praise text[], criticism text[]
)
language sql stable parallel safe
set enable_nestloop = off
as $$
    with mentioned as materialized (
        select coalesce(topic, lemma) as aspect, word_id, lemma, mentions
        from sentidb_store.slice_words(corpus, wanted)
        join sentidb_store.words using (word_id)
        left join sentidb_store.topic_nouns as t on t.corpus_id = corpus and t.noun = lemma,
            lateral (select sentences_positive + sentences_negative + sentences_other as mentions) as total
        where pos = 'NOUN' and language = coalesce(in_language, language) and mentions > 0
            and (top is null or topic is not null or lemma not in (
                'bit', 'couple', 'day', 'evening', 'hour', 'husband', 'lot', 'minute', 'month', 'morning', 'night', 'one',
                'part', 'problem', 'review', 'side', 'star', 'thing', 'time', 'way', 'week', 'wife', 'year',
                'ding', 'fall', 'jahr', 'mal', 'monat', 'muss', 'nacht', 'sache', 'stern', 'stunde', 'tag', 'woche', 'zeit'
            ))
            and (only_these is null or coalesce(topic, lemma) in (select unnest(only_these)))
    ),
    chosen as materialized (
        select aspect, sum(mentions)::bigint as mentions from mentioned group by aspect order by 2 desc, 1 limit top
    ),
    nouns as materialized (
        select aspect, word_id as noun_id, lemma from mentioned where aspect in (select aspect from chosen)
    ),
    pairs as materialized (
        select
            noun_id, adjective_id, sentences_positive + sentences_negative + sentences_other as uses,
            negated_positive + negated_negative + negated_other as negated
        from sentidb_store.slice_pairs(corpus, wanted)
        where (noun_id in (select noun_id from nouns)) is true
    ),
    judged as materialized (
        select noun_id, adjective_id, opinion
        from (select array_agg(noun_id) as noun_ids, array_agg(adjective_id) as adjective_ids from pairs) as given,
            sentidb_store.opinions(corpus, noun_ids, adjective_ids)
    ),
    said as (
        select aspect, adjective_id, is_negated, opinion * turn as opinion, sum(times) as times
        from pairs
        join judged using (noun_id, adjective_id)
        join nouns using (noun_id),
            lateral (values (false, 1, uses - negated), (true, -1, negated)) as way (is_negated, turn, times)
        where times > 0
        group by 1, 2, 3, 4
    ),
    summed as (
        select
            aspect,
            sum(times) filter (where opinion = 1) as praised, sum(times) filter (where opinion = -1) as criticised,
            array_agg(wording order by times desc, wording) filter (where opinion = 1) as praise,
            array_agg(wording order by times desc, wording) filter (where opinion = -1) as criticism
        from said
        join sentidb_store.words on word_id = adjective_id,
            concat(case when is_negated then case language when 'de' then 'nicht ' else 'not ' end end, lemma) as wording
        group by aspect
    )
    select
        aspect, lemmas, mentions, coalesce(praised, 0), coalesce(criticised, 0),
        coalesce(praise[:4], '{}'), coalesce(criticism[:4], '{}')
    from chosen
    join (select aspect, array_agg(distinct lemma) as lemmas from nouns group by aspect) as named using (aspect)
    left join summed using (aspect)
$$;
