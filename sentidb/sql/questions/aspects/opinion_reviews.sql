-- The ids of the given reviews (null: all of the corpus) that are in this language (null: any).
create or replace function sentidb_store.opinion_reviews(corpus integer, review_ids bigint[], in_language text)
returns bigint[] language plpgsql stable parallel safe set plan_cache_mode = force_custom_plan
as $$
begin
    if review_ids is not null and in_language is null then
        return review_ids;
    end if;
    return array(select review_id from sentidb_store.opinions_of(corpus, review_ids, in_language) order by 1);
end
$$;
