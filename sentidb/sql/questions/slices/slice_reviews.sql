-- The ids of a slice's reviews, in order; with `others`, of the rest of the corpus. A language limits both.
create or replace function sentidb_store.slice_reviews(corpus integer, wanted jsonb, others boolean default false)
returns bigint[] language plpgsql stable parallel safe
-- Planned for the values at hand, so that the unused conditions vanish and the others use their indexes.
set plan_cache_mode = force_custom_plan
as $$
declare
    unknown jsonb := wanted - '{
        item, items, not_items, since, until, metadata, label, min_stars, max_stars, language,
        aspect, praises, criticises, review_ids, others, sample
    }'::text[];
    inside boolean := coalesce((wanted -> 'others')::boolean, false) = others;
    its_items text[] := case when wanted ?| '{item, items}' then
        sentidb_store.items_named(corpus, coalesce(wanted -> 'items', '[]') || coalesce(wanted -> 'item', '[]'))
    end;
    not_items text[] := case when wanted ? 'not_items' then sentidb_store.items_named(corpus, wanted -> 'not_items') end;
    its_label text := wanted ->> 'label';
    its_language text := wanted ->> 'language';
    min_stars float8 := wanted -> 'min_stars';
    max_stars float8 := wanted -> 'max_stars';
    first_moment timestamptz := (wanted ->> 'since')::date::timestamp at time zone 'UTC';
    end_moment timestamptz := ((wanted ->> 'until')::date + 1)::timestamp at time zone 'UTC';
    listed bigint[] := translate(wanted ->> 'review_ids', '[]', '{}');
    matching bigint[];
    condition record;
begin
    if unknown <> '{}' then
        raise 'A slice has no condition %.', unknown using errcode = 'invalid_parameter_value';
    end if;
    if its_label not in ('positive', 'neutral', 'negative') then
        raise 'A label is positive, neutral or negative, not "%".', its_label using errcode = 'invalid_parameter_value';
    end if;
    matching := array(
        select review_id from sentidb_store.reviews
        where corpus_id = corpus
            and (its_items is null or item = any(its_items))
            and (not_items is null or item is null or item <> all(not_items))
            and (its_label is null or label = its_label)
            and (its_language is null or language = its_language)
            -- A whole number of stars includes what rounds to it, since other scales map to fractions.
            and (min_stars is null or stars >= min_stars - case when min_stars = round(min_stars) then 0.5 else 0 end)
            and (max_stars is null or stars <= max_stars or max_stars = round(max_stars) and stars < max_stars + 0.5)
            and (first_moment is null or posted_at >= first_moment)
            and (end_moment is null or posted_at < end_moment)
            and (listed is null or review_id = any(listed))
        order by review_id
    );
    for condition in select * from jsonb_each(wanted -> 'metadata') loop
        matching := array(
            select unnest(matching)
            intersect select unnest(sentidb_store.reviews_where(corpus, condition.key, condition.value))
            order by 1
        );
    end loop;
    for condition in
        select wanted ->> key as about, side
        from (values ('aspect', null), ('praises', 1), ('criticises', -1)) as way (key, side) where wanted ? key
    loop
        matching := sentidb_store.reviews_saying(corpus, matching, condition.about, condition.side);
    end loop;
    if inside then
        return matching;
    end if;
    return array(
        select review_id from sentidb_store.reviews
        where corpus_id = corpus and (its_language is null or language = its_language)
        except select unnest(matching)
        order by 1
    );
end
$$;
