-- One row is an adjective with a noun, as opinions and candidates use it, with the tone around those uses.
-- A use's tone is that of the clear opinions in its sentence, or else its review's label. Ratings alone mislead:
-- "a bit pricey" stands mostly in good reviews. The word 0 stands for all other expressions.
create or replace function sentidb_store.adjective_uses(corpus integer)
returns table (
    language text, word_id integer, noun_id integer, predicative boolean, uses bigint, undecided bigint,
    praising bigint, criticising bigint, positive bigint, negative bigint, in_positive bigint, in_negative bigint
)
language sql stable
set enable_nestloop = off set enable_mergejoin = off set enable_sort = off set jit = off set work_mem = '128MB'
as $$
    with stored as (
        select review_id, label, unnest(sentence_nos) as sentence_no, unnest(wording_ids) as wording_id, unnest(noun_ids) as noun_id
        from sentidb_store.review_opinions as o
        join sentidb_store.reviews using (review_id, corpus_id)
        -- Evenly spread reviews with six million tokens teach enough, and keep the cost level.
        where corpus_id = corpus and not stock_title and review_id % (
            select ceil(sum(tokens_positive + tokens_negative + tokens_other) / 6e6)::integer
            from sentidb_store.class_counts where corpus_id = corpus
        ) = 0
    ),
    toned as (
        select
            w.language, case when pos = 'ADJ' and turn = 1 and noun_id <> 0 then w.word_id else 0 end as word_id,
            noun_id, predicative, clear, hundredths, label,
            coalesce(
                nullif(sum(clear) over (partition by review_id, sentence_no) - clear, 0),
                case label when 'positive' then 1 when 'negative' then -1 end
            ) as tone
        from stored
        join (select *, case when abs(hundredths) > 40 then hundredths else 0 end as clear from sentidb_store.wordings) as w
            using (wording_id)
        left join (select word_id, pos from sentidb_store.words where pos = 'ADJ') as adjectives using (word_id)
    )
    select
        language, word_id, noun_id, predicative, count(*), count(*) filter (where hundredths = 0),
        count(*) filter (where clear > 0), count(*) filter (where clear < 0),
        count(*) filter (where tone > 0), count(*) filter (where tone < 0),
        count(*) filter (where label = 'positive'), count(*) filter (where label = 'negative')
    from toned
    group by 1, 2, 3, 4
$$;
