-- The cheapest way to count a slice: count `review_ids`, and if `subtract`, take them from the running counts.
-- Where the slice has a `language`, only that language's running counts are meant.
create or replace function sentidb_store.counting_plan(
    corpus integer, wanted jsonb, out subtract boolean, out review_ids bigint[], out language text
)
language plpgsql stable parallel safe
as $$
declare
    others boolean := coalesce((wanted -> 'others')::boolean, false);
    sample integer := wanted -> 'sample';
    whole bigint;
begin
    subtract := others;
    language := wanted ->> 'language';
    if coalesce(wanted, '{}') - '{others, sample, language}'::text[] = '{}' then
        subtract := not others;
        review_ids := '{}';
        return;
    end if;

    review_ids := sentidb_store.slice_reviews(corpus, wanted, subtract);
    select count(*) into whole from (
        select from sentidb_store.reviews as r
        where corpus_id = corpus and (counting_plan.language is null or r.language = counting_plan.language)
        limit 2 * cardinality(review_ids)
    ) as enough;
    -- Finding the rest and subtracting it has its own cost, so it must be clearly the smaller part.
    if whole < cardinality(review_ids) * (case when sample is null then 1.6 else 2 end) then
        subtract := not subtract;
        review_ids := sentidb_store.slice_reviews(corpus, wanted, subtract);
    end if;

    if cardinality(review_ids) > sample then
        review_ids := sentidb_store.sampled(
            case when subtract then sentidb_store.slice_reviews(corpus, wanted) else review_ids end, sample
        );
        subtract := false;
    end if;
end
$$;
