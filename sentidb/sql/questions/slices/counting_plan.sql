-- The cheapest way to count a slice: count `review_ids`, and if `subtract`, take them from the running counts.
create or replace function sentidb_store.counting_plan(
    corpus integer, wanted jsonb, out subtract boolean, out review_ids bigint[]
)
language plpgsql stable parallel safe
as $$
declare
    others boolean := coalesce((wanted -> 'others')::boolean, false);
    sample integer := wanted -> 'sample';
begin
    subtract := others;
    if coalesce(wanted, '{}') - '{others, sample}'::text[] = '{}' then
        subtract := not others;
        review_ids := '{}';
        return;
    end if;

    review_ids := sentidb_store.slice_reviews(corpus, wanted, subtract);
    if not exists (select from sentidb_store.reviews where corpus_id = corpus offset 2 * cardinality(review_ids)) then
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
